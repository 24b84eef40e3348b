package config

import (
	"slices"

	"mcpdesk/backend/fault"
)

// maxMends bounds the work on a text that is beyond help.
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
		if text = found[i].Mend(text); !slices.Contains(labels, found[i].Fix) {
			labels = append(labels, found[i].Fix)
		}
	}
	return text, labels
}
