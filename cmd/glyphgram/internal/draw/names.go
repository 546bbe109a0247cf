package draw

import (
	"fmt"
	"slices"
)

// Clip shortens users' text to a number of characters.
func Clip(text string, most int) string {
	if runes := []rune(text); len(runes) > most {
		return string(runes[:most-1]) + "…"
	}
	return text
}

// ShortNames gives each label a name of its own, of about the given length at most.
// A label that starts like another keeps its start and the part where they differ.
// Names that are still alike are numbered.
func ShortNames(labels []string, most int) map[string]string {
	labels = slices.Compact(slices.Sorted(slices.Values(labels)))
	names, taken := map[string]string{}, map[string]int{}
	for i, label := range labels {
		runes, shared := []rune(label), 0
		// In sorted order, the label that shares the longest start is a neighbour.
		for _, j := range []int{i - 1, i + 1} {
			if j >= 0 && j < len(labels) {
				shared = max(shared, sharedStart(runes, []rune(labels[j])))
			}
		}
		name := Clip(label, most)
		if len(runes) > most && shared >= most-1 {
			head := most / 3
			tail := most - head - 1
			from := min(shared-tail/2, len(runes)-tail)
			name = string(runes[:head]) + "…" + Clip(string(runes[from:]), tail)
		}
		if taken[name]++; taken[name] > 1 {
			name = fmt.Sprintf("%s (%d)", name, taken[name])
		}
		names[label] = name
	}
	return names
}

func sharedStart(a, b []rune) int {
	n := 0
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return n
}
