import { DIVISION_BY_ZERO, capture, unwrap } from './result.js';

const OPERATORS = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => unwrap(b === 0 ? { error: DIVISION_BY_ZERO } : { value: a / b }),
};

const FUNCTIONS = {
  SUM: ([range], reader) => reader.filledIn(range).reduce((total, address) => total + reader.valueAt(address), 0),
  COUNT: ([range], reader) => reader.filledIn(range).length,
  IF: ([test, a, b], reader) => evaluate(evaluate(test, reader) === 0 ? b : a, reader),
  IFERROR([a, b], reader) {
    const result = capture(() => evaluate(a, reader));
    return result.error === DIVISION_BY_ZERO ? evaluate(b, reader) : unwrap(result);
  },
};

export function evaluate(node, reader) {
  switch (node.type) {
    case 'number':
      return node.value;
    case 'reference':
      return reader.valueAt(node.address);
    case 'operation':
      return OPERATORS[node.operator](evaluate(node.left, reader), evaluate(node.right, reader));
    case 'call':
      return FUNCTIONS[node.name](node.operands, reader);
    default:
      throw new SyntaxError('A range can only be given to SUM or COUNT');
  }
}
