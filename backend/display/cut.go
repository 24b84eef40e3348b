package display

import "unicode/utf8"

// Head returns the start of a text: at most limit bytes, and whole characters only.
func Head(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	for limit > 0 && !utf8.RuneStart(text[limit]) {
		limit--
	}
	return text[:limit]
}

// Shorten returns at most limit characters. If any are left out, the last is an ellipsis.
func Shorten(text string, limit int) string {
	characters := []rune(Head(text, (limit+1)*utf8.UTFMax))
	if len(characters) <= limit {
		return text
	}
	return string(characters[:limit-1]) + "…"
}

// Page returns at most limit items of a list, from offset on.
func Page[T any](list []T, offset, limit int) []T {
	list = list[min(max(offset, 0), len(list)):]
	return list[:min(max(limit, 0), len(list))]
}
