package doctor

import (
	"strings"
	"testing"

	"mcpdesk/backend/config"
	"mcpdesk/backend/transport"
)

func TestMissingVariables(t *testing.T) {
	spec := &transport.Spec{Entry: &config.Entry{Env: []config.Pair{{Key: "IS_SET", Value: "1"}}}}
	for line, want := range map[string]string{
		"KeyError: 'DATABASE_URL'":                              "DATABASE_URL",
		"KeyError: 'TOKEN'":                                     "TOKEN",
		"Error: BRAVE_API_KEY environment variable is required": "BRAVE_API_KEY",
		"Missing required environment variable: APIKEY":         "APIKEY",
		"Please set IS_SET and SLACK_TEAM_ID":                   "SLACK_TEAM_ID",
		"fatal: PASSWORD is not set":                            "PASSWORD",
		"run.sh: line 3: S3_BUCKET: unbound variable":           "S3_BUCKET",
		"code: 'ERR_MODULE_NOT_FOUND', package missing":         "",
		"A_TOKEN and A_TEAM must be set":                        "A_TOKEN A_TEAM",
		"using LOG_LEVEL=debug":                                 "",
		"ERROR is required reading":                             "",
	} {
		if got := strings.Join(missingVariables([]string{line}, spec), " "); got != want {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
}
