// The floor for a run: the same number of requests, as many at once, and nothing done with the replies.
const [calls, atOnce] = process.argv.slice(2).map(Number);
const body = JSON.stringify({ model: 'm', messages: [{ role: 'user', content: 'Double 21.' }] });
let left = calls;

async function work() {
  while (left-- > 0) {
    const response = await fetch(`${process.env.OPENAI_BASE_URL}/chat/completions`, { method: 'POST', body });
    await response.json();
  }
}

await Promise.all(Array.from({ length: atOnce }, work));
