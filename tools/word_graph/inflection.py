"""Regular English inflections, so that a list need only hold each word once."""


def with_inflections(words: set[str]) -> set[str]:
    """Return the words and their inflections. Many of these are no words, which does no harm."""
    return {form for word in words for form in _forms(word)}


def with_plurals(words: set[str]) -> set[str]:
    """Return the words and their forms that end in s."""
    return words | {form for form in with_inflections(words) if form.endswith("s")}


def _forms(word: str) -> set[str]:
    if word.endswith("e"):
        return {word, word + "s", word + "d", word[:-1] + "ing"}
    forms = {word, word + "s", word + "ed", word + "ing"}
    forms |= {word + word[-1] + "ed", word + word[-1] + "ing"}
    if word.endswith(("s", "x", "z", "ch", "sh", "o")):
        forms.add(word + "es")
    if word.endswith("y"):
        forms |= {word[:-1] + ending for ending in ("ies", "ied", "ier", "iest")}
    return forms
