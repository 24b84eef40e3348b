package config

import (
	"testing"

	"mcpdesk/backend/fault"
)

// Whatever parses can be patched, and a patch changes no other server.
func FuzzPatching(f *testing.F) {
	for _, seed := range []string{
		kept, guarded, "", "{}", "// only\n", "{“a”: 1}",
		`{"servers":{"a":{"url":"http://h",/**/},},}//`, `{"mcpServers":{"a":{"command":"C:\tools"},"a":1}}`,
	} {
		f.Add(seed, "new")
	}
	f.Fuzz(func(t *testing.T, text, name string) {
		Check(text)
		Mend(text)
		doc, err := Parse([]byte(text))
		if err != nil {
			return
		}
		// checkPatch fails if a patch damaged the file, or changed a server other than touched.
		checkPatch := func(what string, next *Document, err error, touched string) {
			if err != nil {
				if fault.Is(err, fault.Internal, fault.FileSyntax) {
					t.Fatalf("%s: got %v, want a text that parses", what, err)
				}
				return
			}
			for _, e := range doc.Entries {
				if e.Name == touched || e.namedTwice {
					continue
				}
				after := next.Lookup(e.Name)
				if after == nil || after.Fingerprint != e.Fingerprint || after.Disabled != e.Disabled {
					t.Fatalf("%s changed %q:\n%s", what, e.Name, next.Text())
				}
			}
		}
		added, e, err := doc.Put("", Draft{Name: name, Transport: Stdio, Command: "x", Env: []Value{{Key: "K", Text: name}}})
		checkPatch("adding", added, err, "")
		if err == nil {
			removed, err := added.Remove(e.Name)
			checkPatch("removing what was added", removed, err, "")
			declared, err := added.Declare([]Input{{ID: "k"}})
			checkPatch("declaring", declared, err, "")
		}
		for _, e := range doc.Entries[:min(len(doc.Entries), 3)] {
			next, err := doc.Remove(e.Name)
			checkPatch("removing", next, err, e.Name)
			next, err = doc.SetDisabled(e.Name, !e.Disabled)
			checkPatch("disabling", next, err, e.Name)
			next, _, err = doc.Duplicate(e.Name)
			checkPatch("duplicating", next, err, "")
			draft := e.Draft()
			draft.Name = name
			draft.Timeout = "1s"
			draft.Args = []Value{{Text: "a"}}
			draft.Rules = nil
			next, _, err = doc.Put(e.Name, draft)
			if e.Name != "" {
				checkPatch("editing", next, err, e.Name)
			}
		}
	})
}
