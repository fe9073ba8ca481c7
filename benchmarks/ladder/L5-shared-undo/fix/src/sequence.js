const BLOCK_SIZE = 512;

/**
 * All characters that ever were, in blocks that know how many of theirs are shown. `hiders` counts the reasons for a
 * character to be hidden.
 */
export function createSequence() {
  let blocks = [{ characters: [], shown: 0 }];

  /** The place directly after the `count`-th shown character. */
  function locate(count) {
    let [blockIndex, index, left] = [0, 0, count];
    while (left > blocks[blockIndex].shown) left -= blocks[blockIndex++].shown;
    while (left > 0) if (blocks[blockIndex].characters[index++].hiders === 0) left--;
    return { blockIndex, index };
  }

  function toBlocks(characters) {
    return Array.from({ length: Math.ceil(characters.length / BLOCK_SIZE) }, (_, number) => {
      const block = { characters: characters.slice(number * BLOCK_SIZE, (number + 1) * BLOCK_SIZE), shown: 0 };
      for (const character of block.characters) {
        character.block = block;
        if (character.hiders === 0) block.shown++;
      }
      return block;
    });
  }

  return {
    length: () => blocks.reduce((total, block) => total + block.shown, 0),
    text: () =>
      blocks.map((block) => block.characters.map(({ unit, hiders }) => (hiders ? '' : unit)).join('')).join(''),

    shownRange(at, count) {
      const found = [];
      for (let { blockIndex, index } = locate(at); found.length < count; blockIndex++, index = 0) {
        const { characters } = blocks[blockIndex];
        for (; index < characters.length && found.length < count; index++) {
          if (characters[index].hiders === 0) found.push(characters[index]);
        }
      }
      return found;
    },

    insert(at, text) {
      const { blockIndex, index } = locate(at);
      const block = blocks[blockIndex];
      const added = text.split('').map((unit) => ({ unit, hiders: 0, block, isFlipped: false }));
      block.characters = block.characters.slice(0, index).concat(added, block.characters.slice(index));
      block.shown += added.length;
      if (block.characters.length > 2 * BLOCK_SIZE)
        blocks = blocks.toSpliced(blockIndex, 1, ...toBlocks(block.characters));
      return added;
    },

    /** Adds a hider to some characters and takes one from others, and gives the changes that this makes. */
    flip(toHide, toShow) {
      const flipped = [
        ...toHide.filter((character) => ++character.hiders === 1),
        ...toShow.filter((character) => --character.hiders === 0),
      ];
      for (const character of flipped) {
        character.isFlipped = true;
        character.block.shown += character.hiders === 0 ? 1 : -1;
        character.block.isTouched = true;
      }
      return collectChanges(blocks);
    },
  };
}

/** Clears the marks that `flip` made. */
function collectChanges(blocks) {
  const changes = [];
  let position = 0;
  for (const block of blocks) {
    if (!block.isTouched) {
      position += block.shown;
      continue;
    }
    block.isTouched = false;
    for (const character of block.characters) {
      if (character.isFlipped) addChange(changes, position, character);
      character.isFlipped = false;
      if (character.hiders === 0) position++;
    }
  }
  return changes;
}

function addChange(changes, position, { unit, hiders }) {
  const last = changes.at(-1);
  if (!last || last.at + last.insert.length < position) changes.push({ at: position, remove: 0, insert: '' });
  if (hiders === 0) changes.at(-1).insert += unit;
  else changes.at(-1).remove++;
}
