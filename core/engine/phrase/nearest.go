package phrase

import "strings"

// Nearest returns the choice that word most likely misspells, or "" when none
// is close. Letter case is ignored.
func Nearest(word string, choices []string) string {
	const longest = 128 // Comparing is quadratic, and longer names are not typed by hand.
	typed := []rune(strings.ToLower(word))
	if len(typed) == 0 || len(typed) > longest {
		return ""
	}
	limit := (len(typed) + 2) / 3
	best, bestScore := "", 2*limit+2
	for _, choice := range choices {
		lower := strings.ToLower(choice)
		if len(lower) > 4*longest {
			continue
		}
		score := 2 * edits(typed, []rune(lower))
		if len(typed) >= 3 && strings.Contains(lower, string(typed)) {
			score = min(score, 3)
		}
		if score < bestScore {
			best, bestScore = choice, score
		}
	}
	return best
}

// edits counts the insertions, deletions, changes and swaps that turn a into b.
func edits(a, b []rune) int {
	older := make([]int, len(b)+1)
	old := make([]int, len(b)+1)
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := 1; i <= len(a); i++ {
		spare := older
		older, old = old, row
		row = spare
		row[0] = i
		for j := 1; j <= len(b); j++ {
			change := old[j-1]
			if a[i-1] != b[j-1] {
				change++
			}
			row[j] = min(change, old[j]+1, row[j-1]+1)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				row[j] = min(row[j], older[j-2]+1)
			}
		}
	}
	return row[len(b)]
}
