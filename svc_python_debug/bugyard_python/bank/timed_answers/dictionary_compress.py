"""Right answers to `dictionary_compress`."""


def quadratic_index(text: str, alphabet: str, limit: int) -> tuple[list[int], int]:
    phrases, known = list(alphabet), set(alphabet)
    sent, bits, start = [], 0, 0
    while start < len(text):
        stop = start + 1
        while stop < len(text) and text[start : stop + 1] in known:
            stop += 1
        sent.append(phrases.index(text[start:stop]))
        bits += max(1, (len(phrases) - 1).bit_length())
        if stop < len(text) and len(phrases) < limit:
            phrases.append(text[start : stop + 1])
            known.add(phrases[-1])
        start = stop
    return sent, -(-bits // 8)


def efficient_trie(text: str, alphabet: str, limit: int) -> tuple[list[int], int]:
    numbers = {(-1, letter): number for number, letter in enumerate(alphabet)}
    sent, bits, start = [], 0, 0
    while start < len(text):
        phrase = -1
        while start < len(text) and (phrase, text[start]) in numbers:
            phrase = numbers[phrase, text[start]]
            start += 1
        sent.append(phrase)
        bits += max(1, len(f"{len(numbers) - 1:b}"))
        if start < len(text) and len(numbers) < limit:
            numbers[phrase, text[start]] = len(numbers)
    return sent, -(-bits // 8)
