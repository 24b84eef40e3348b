package pins

import (
	"slices"
	"testing"
)

func define(text string) Definition {
	_, definition := Define(text)
	return definition
}

func breaks(old, next string) bool {
	return slices.ContainsFunc(Explain(define(old), define(next)), func(r Reason) bool { return r.Breaking })
}

func TestOrderAndWhatIsNotPinnedAreNoChange(t *testing.T) {
	a := define(`{"name":"t","_meta":{"at":1},"inputSchema":{"required":["a","b"],"maximum":1.0,"enum":["x",2,null,10,"y"]}}`)
	if !a.Equal(define(`{"inputSchema":{"enum":[10,"y",2.0,"x",null],"maximum":1,"required":["b","a"]},"name":"t"}`)) {
		t.Error("these are the same")
	}
	if define(`{"inputSchema":{"maximum":9007199254740993}}`).Equal(define(`{"inputSchema":{"maximum":9007199254740992}}`)) {
		t.Error("these differ")
	}
}

func TestAllowingLessBreaksArgumentsAndAllowingMoreBreaksResults(t *testing.T) {
	for wide, narrow := range map[string]string{
		`{}`:                            `{"required":["a"]}`,
		`{"type":"number"}`:             `{"type":"integer"}`,
		`{"type":["string","null"]}`:    `{"type":"string"}`,
		`{"enum":["a","b"]}`:            `{"enum":["a"]}`,
		`{"maximum":10}`:                `{"maximum":9}`,
		`{"minLength":1}`:               `{"minLength":2}`,
		`{"type":"string"}`:             `{"type":"string","pattern":"x"}`,
		`{"additionalProperties":true}`: `{"additionalProperties":false}`,
		`{"items":{}}`:                  `{"items":{"type":"string"}}`,
		`{"$defs":{"A":{}}}`:            `{"$defs":{"A":{"required":["a"]}}}`,
		`{"properties":{"title":{}}}`:   `{"properties":{"title":{"const":1}}}`,
		`{"anyOf":[{"type":"null"},{"type":"string"}]}`: `{"anyOf":[{"type":"string"}]}`,
		`{"oneOf":[{"maximum":2},{"type":"string"}]}`:   `{"oneOf":[{"maximum":1},{"type":"string"}]}`,
	} {
		in, out := func(s string) string { return `{"inputSchema":` + s + "}" }, func(s string) string { return `{"outputSchema":` + s + "}" }
		got := [4]bool{breaks(in(wide), in(narrow)), breaks(in(narrow), in(wide)), breaks(out(wide), out(narrow)), breaks(out(narrow), out(wide))}
		if got != [4]bool{true, false, false, true} {
			t.Errorf("%s and %s: %v", wide, narrow, got)
		}
	}
}

func TestOtherChanges(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{`{"description":"a"}`, `{"description":"b"}`}:                                                                        false,
		{`{"inputSchema":{"description":"a"}}`, `{"inputSchema":{"default":1}}`}:                                              false,
		{`{"inputSchema":{}}`, `{"inputSchema":{"properties":{"a":{"type":"string"}}}}`}:                                      false,
		{`{"inputSchema":{"properties":{"a":{}}}}`, `{"inputSchema":{"properties":{}}}`}:                                      true,
		{`{"outputSchema":{"properties":{"a":{}}}}`, `{"outputSchema":{"properties":{}}}`}:                                    true,
		{`{"inputSchema":{"not":{"minimum":1}}}`, `{"inputSchema":{"not":{"minimum":2}}}`}:                                    true,
		{`{}`, `{"outputSchema":{}}`}:                                                                                         false,
		{`{"outputSchema":{}}`, `{}`}:                                                                                         true,
		{`{"annotations":{"readOnlyHint":true}}`, `{}`}:                                                                       true,
		{`{}`, `{"annotations":{"destructiveHint":true}}`}:                                                                    true,
		{`{}`, `{"annotations":{"readOnlyHint":true,"title":"T"}}`}:                                                           false,
		{`{"inputSchema":[1],"annotations":{"readOnlyHint":[]}}`, `{"inputSchema":{"items":[{}],"type":{}},"annotations":7}`}: true,
	} {
		if reasons := Explain(define(pair[0]), define(pair[1])); len(reasons) == 0 || breaks(pair[0], pair[1]) != want {
			t.Errorf("%s: %+v", pair, reasons)
		}
	}
}
