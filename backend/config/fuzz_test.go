package config

import (
	"testing"

	"mcpdesk/backend/fault"
)

// Whatever parses can be patched, and a patch changes no other server.
func FuzzPatching(f *testing.F) {
	for _, seed := range []string{kept, guarded, "", "{}", "// only\n", `{"servers":{"a":{"url":"http://h",/**/},},}//`, `{"mcpServers":{"a":{"command":"C:\tools"},"a":1}}`, "{“a”: 1}"} {
		f.Add(seed, "new")
	}
	f.Fuzz(func(t *testing.T, text, name string) {
		Check(text)
		Mend(text)
		doc, err := Parse([]byte(text))
		if err != nil {
			return
		}
		sound := func(what string, next *Document, err error, touched ...string) {
			if err != nil {
				if fault.Is(err, fault.Internal, fault.FileSyntax) {
					t.Fatalf("%s: %v", what, err)
				}
				return
			}
			for _, e := range doc.Entries {
				if after := next.Lookup(e.Name); e.Name != touched[0] && !e.namedTwice && (after == nil || after.Fingerprint != e.Fingerprint || after.Disabled != e.Disabled) {
					t.Fatalf("%s changed %q:\n%s", what, e.Name, next.Text())
				}
			}
		}
		added, e, err := doc.Put("", Draft{Name: name, Transport: Stdio, Command: "x", Env: []Value{{Key: "K", Text: name}}})
		if sound("adding", added, err, ""); err == nil {
			removed, err := added.Remove(e.Name)
			sound("removing what was added", removed, err, "")
			declared, err := added.Declare([]Input{{ID: "k"}})
			sound("declaring", declared, err, "")
		}
		for _, e := range doc.Entries[:min(len(doc.Entries), 3)] {
			next, err := doc.Remove(e.Name)
			sound("removing", next, err, e.Name)
			next, err = doc.SetDisabled(e.Name, !e.Disabled)
			sound("disabling", next, err, e.Name)
			next, _, err = doc.Duplicate(e.Name)
			sound("duplicating", next, err, "")
			draft := e.Draft()
			draft.Name, draft.Timeout, draft.Args, draft.Rules = name, "1s", []Value{{Text: "a"}}, nil
			next, _, err = doc.Put(e.Name, draft)
			if e.Name != "" {
				sound("editing", next, err, e.Name)
			}
		}
	})
}
