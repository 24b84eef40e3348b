package secret

import (
	"testing"

	"mcpdesk/backend/config"
)

func TestAnApprovalWithoutChecksumsPointsToEveryMask(t *testing.T) {
	entry := func(key string) *config.Entry {
		env := []config.Pair{{Key: "API_KEY", Value: key}, {Key: "DB_PASSWORD", Value: "stays-the-same"}}
		return &config.Entry{Name: "a", Transport: config.Stdio, Command: "c", Env: env, Fingerprint: "of " + key}
	}
	masker := &Masker{}
	old := entry("the-first-value")
	approvals := Approvals{"a": {Fingerprint: old.Fingerprint, Settings: maskedSettings(old, masker)}}
	for _, s := range approvals.Compare(entry("the-second-value"), masker) {
		isMasked := s.Name == "env.API_KEY" || s.Name == "env.DB_PASSWORD"
		if s.Changed != isMasked || s.Unsure != isMasked {
			t.Errorf("got %+v, want only the masked settings marked, as unsure", s)
		}
	}
}
