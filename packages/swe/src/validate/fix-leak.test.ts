import { expect, test } from 'vitest';
import { findFixLeak } from './fix-leak.ts';

const GOLD = `diff --git a/shop.py b/shop.py
--- a/shop.py
+++ b/shop.py
@@ -1,2 +1,5 @@
 def total(items):
-    return sum(item['price'] for item in items)
+    """Counts each item as often as it was ordered."""
+    # Prices are per piece.
+    amounts = [item['price'] * item['count'] for item in items]
+    return sum(amounts)
`;

test.each([
  ['amounts = [\n  item["price"]*item["count"]\n  for item in items\n]\nreturn sum(amounts)', /every new line/],
  ["Use `amounts = [item['price'] * item['count'] for item in items]` there.", /\d+% of the gold fix/],
  ["-\treturn sum(item['price'] for item in items)\n+\treturn sum(map(cost, items))", /a diff of the place/],
])('an issue that holds the fix is found: %#', (issue, message) => {
  expect(findFixLeak(issue, GOLD)).toMatch(message);
});

test.each([
  "This is wrong:\ndef total(items):\n    return sum(item['price'] for item in items)",
  'Counts each item as often as it was ordered. Prices are per piece.',
  "The total ignores item['count'].",
  '',
])('one that quotes the fault or the intent is not: %#', (issue) => {
  expect(findFixLeak(issue, GOLD)).toBeUndefined();
});
