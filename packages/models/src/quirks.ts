/** The ways in which servers differ in a dialogue, each with its source. */
const QUIRKS = {
  /**
   * An error or a finish reason that means that the model's tool call was malformed. As an outage it would have no
   * verdict, and so drop out of the score of the very model that made it.
   */
  malformedCall: [
    { words: /Failed to parse input at pos/i, source: 'llama.cpp until June 2026, common/chat.cpp' },
    { words: /does not match the expected [\w -]{1,40} format/i, source: 'llama.cpp, issues 25072 and 27025' },
    { words: /error parsing tool call/i, source: 'Ollama, harmony/harmonyparser.go' },
    { words: /XML syntax error|expected element type /i, source: 'Ollama, model/parsers/qwen3coder.go' },
    {
      words: /"failed to parse (JSON:|XML:|function call|arguments|value for|\w+ JSON tool call)/i,
      source: 'Ollama, model/parsers',
    },
    {
      words: /"(empty [\w ]*(function|argument|call) name|invalid (function call|argument) format)/i,
      source: 'the same',
    },
    { words: /tool_use_failed|Failed to call a function|tool call validation failed/i, source: "Groq's replies" },
    { words: /function_call_filter/i, source: "the replies of Gemini's compatible endpoint" },
    {
      words: /MALFORMED_FUNCTION_CALL|UNEXPECTED_TOOL_CALL/i,
      source: "Gemini's FinishReason, which OpenRouter passes on",
    },
  ],

  /** An error that means that the request does not fit the model's context. "pi" is pi-mono's utils/overflow.ts. */
  fullContext: [
    { words: /context_length_exceeded|exceeds the context window/i, source: "OpenAI's replies" },
    { words: /maximum context length/i, source: 'vLLM, OpenRouter, Mistral and DeepSeek, in pi' },
    { words: /prompt is too long|exceed context limit|request_too_large/i, source: "Anthropic's replies" },
    { words: /input token count.{0,30}exceeds/i, source: 'Gemini, in pi' },
    { words: /exceed_context_size|exceeds the available context/i, source: 'llama.cpp, tools/server' },
    { words: /(longer than|exceeds) the context length/i, source: 'Ollama, llm/llama_server.go' },
    { words: /longer than the (model's context|maximum model) length/i, source: "SGLang's and vLLM's replies" },
    {
      words: /greater than the context length|context the overflows|reached context length/i,
      source: "LM Studio's replies",
    },
    { words: /maximum prompt length/i, source: 'xAI, in pi' },
    { words: /reduce the length of the messages/i, source: 'Groq, in pi' },
    { words: /input is too long for requested model/i, source: 'Amazon Bedrock, in pi' },
    { words: /context window exceeds limit|exceeded model token limit/i, source: 'MiniMax and Kimi, in pi' },
    { words: /prompt token count of \d+ exceeds/i, source: 'GitHub Copilot, in pi' },
  ],

  /** A finish reason that means that a limit of tokens cut the reply off. */
  cutOff: [
    { words: /^length\b/i, source: 'chat completions' },
    { words: /^model_length\b/i, source: 'Mistral, in @ai-sdk/mistral' },
    { words: /^max_output_tokens$/i, source: 'the Responses API, in @ai-sdk/openai' },
    { words: /^(max_tokens|model_context_window_exceeded)$/i, source: 'Anthropic, in @ai-sdk/anthropic' },
  ],

  /** A finish reason that means that the server gave up. */
  gaveUp: [
    { words: /^(error|abort)\b/i, source: "OpenRouter's and vLLM's replies" },
    { words: /^insufficient_system_resource\b/i, source: "DeepSeek's API reference" },
    { words: /^(failed|cancelled|in_progress|queued)$/i, source: "the Responses API's statuses" },
  ],

  /** A finish reason that means that the provider withheld the reply. */
  filtered: [
    { words: /^content_filter\b/i, source: 'chat completions; Gemini adds its reason after a colon' },
    { words: /^refusal$/i, source: '@ai-sdk/anthropic and @ai-sdk/openai' },
  ],

  /** A backend or model id that takes a user's turn only after the assistant's, and not after a tool's result. */
  strictTurnOrder: [
    { words: /mistral|mixtral|(code|dev|magi|mini)stral|pixtral/i, source: 'LiteLLM, issue 17761' },
    { words: /gemma/i, source: "Gemma's chat template" },
  ],
} as const;

export function hasQuirk(quirk: keyof typeof QUIRKS, text: string): boolean {
  return QUIRKS[quirk].some(({ words }) => words.test(text));
}
