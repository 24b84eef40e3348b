package config

import (
	"slices"

	"mcpdesk/backend/fault"
)

// maxMends bounds the number of fixes, in case they never lead to a valid text.
const maxMends = 500

// Mend makes every fix that the errors of a text offer, and returns their labels.
func Mend(text string) (string, []string) {
	labels := []string{}
	for range maxMends {
		found := Check(text)
		i := slices.IndexFunc(found, func(err *fault.Error) bool { return err.Fix != "" })
		if i < 0 {
			break
		}
		text = found[i].Mend(text)
		if !slices.Contains(labels, found[i].Fix) {
			labels = append(labels, found[i].Fix)
		}
	}
	return text, labels
}
