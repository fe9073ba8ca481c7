const TOKEN = /[A-Z]+\d*|\d+|\S/g;

export function parseFormula(text) {
  const tokens = text.slice(1).match(TOKEN) ?? [];
  const accept = (...choices) => (choices.includes(tokens[0]) ? tokens.shift() : undefined);

  function expect(token) {
    if (!accept(token)) throw new SyntaxError(`Expected ${token} in ${text}`);
  }

  function chain(operators, operand) {
    let left = operand();
    for (let operator; (operator = accept(...operators));)
      left = { type: 'operation', operator, left, right: operand() };
    return left;
  }

  const product = () => chain(['*', '/'], atom);
  const expression = () => chain(['+', '-'], product);

  function list() {
    const items = [expression()];
    while (accept(',')) items.push(expression());
    expect(')');
    return items;
  }

  function atom() {
    const token = tokens.shift() ?? '';
    if (token === '(') return list()[0];
    if (/^\d+$/.test(token)) return { type: 'number', value: Number(token) };
    if (accept('(')) return { type: 'call', name: token, operands: list() };
    if (!/^[A-Z]\d+$/.test(token)) throw new SyntaxError(`Unexpected ${token || 'end'} in ${text}`);
    return accept(':') ? { type: 'range', from: token, to: tokens.shift() } : { type: 'reference', address: token };
  }

  const tree = expression();
  if (tokens.length > 0) throw new SyntaxError(`Unexpected ${tokens[0]} in ${text}`);
  return tree;
}
