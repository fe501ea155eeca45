"""Checks that text stays whole when it is large or long."""

_EACH_TEXT = """
function* texts(root) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
        const { currentNode: node } = walker;
        const isProse = !node.parentElement.closest("[translate=no], bdi, kbd, svg, #spoken");
        if (isProse && node.data.trim() && node.parentElement.checkVisibility()) yield node;
    }
}
"""
_LENGTHEN = """
for (const node of texts(root)) {
    const longer = (word) => word + word.slice(0, Math.round(word.length * 0.4)).toLowerCase();
    node.data = node.data.replace(/\\p{L}+/gu, longer);
}
"""
_MISPLACED = """
return [...texts(root)].filter((node) => {
    const range = new Range();
    range.selectNode(node);
    const text = range.getBoundingClientRect();
    const holders = "button, aside, li, .stats div, dl, label, p, h1, h2, dialog, body";
    const box = node.parentElement.closest(holders).getBoundingClientRect();
    // Letters may reach a little beyond a tight line.
    const slack = parseFloat(getComputedStyle(node.parentElement).fontSize) / 4;
    return (
        text.left < Math.max(box.left, 0) - 1 ||
        text.right > Math.min(box.right, document.documentElement.clientWidth) + 1 ||
        text.top < box.top - slack ||
        text.bottom > box.bottom + slack
    );
}).map((node) => node.data.trim());
"""
_BROKEN = """
const labels = [...texts(root)].filter((node) => node.parentElement.closest("button, .button, dl"));
// Japanese may break between any two characters, so only words of an alphabet are looked at.
const words = /[\\p{sc=Latin}\\p{sc=Greek}\\d%]+/gu;
return labels.flatMap((node) => [...node.data.matchAll(words)].filter(({ 0: word, index }) => {
    const range = new Range();
    range.setStart(node, index);
    range.setEnd(node, index + word.length);
    return range.getClientRects().length > 1;
}).map(([word]) => word));
"""


def lengthen_words(part):
    """Make every word 40% longer, as a translation may."""
    part.evaluate(f"root => {{ {_EACH_TEXT} {_LENGTHEN} }}")


def misplaced_text(part):
    """List the texts that leave the screen sideways, or the button or paragraph that holds them."""
    return part.evaluate(f"root => {{ {_EACH_TEXT} {_MISPLACED} }}")


def broken_words(part):
    """List the words of buttons and figures that are split over two lines."""
    return part.evaluate(f"root => {{ {_EACH_TEXT} {_BROKEN} }}")


def overlap(one, other):
    """Return whether two bounding boxes share more than an edge."""
    return all(
        one[start] + one[size] > other[start] + 1 and other[start] + other[size] > one[start] + 1
        for start, size in (("x", "width"), ("y", "height"))
    )
