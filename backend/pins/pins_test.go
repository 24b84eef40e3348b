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
	b := define(`{"inputSchema":{"enum":[10,"y",2.0,"x",null],"maximum":1,"required":["b","a"]},"name":"t"}`)
	if !a.Equal(b) {
		t.Errorf("%v and %v differ, want them equal", a, b)
	}
	a = define(`{"inputSchema":{"maximum":9007199254740993}}`)
	b = define(`{"inputSchema":{"maximum":9007199254740992}}`)
	if a.Equal(b) {
		t.Errorf("%v and %v are equal, want them to differ", a, b)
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
		for _, c := range []struct {
			key, old, next string
			want           bool
		}{
			{"inputSchema", wide, narrow, true},
			{"inputSchema", narrow, wide, false},
			{"outputSchema", wide, narrow, false},
			{"outputSchema", narrow, wide, true},
		} {
			tool := func(schema string) string { return `{"` + c.key + `":` + schema + "}" }
			if got := breaks(tool(c.old), tool(c.next)); got != c.want {
				t.Errorf("%s from %s to %s: breaking is %t, want %t", c.key, c.old, c.next, got, c.want)
			}
		}
	}
}

func TestOtherChanges(t *testing.T) {
	for _, c := range []struct {
		old, next    string
		wantBreaking bool
	}{
		{`{"description":"a"}`, `{"description":"b"}`, false},
		{`{"inputSchema":{"description":"a"}}`, `{"inputSchema":{"default":1}}`, false},
		{`{"inputSchema":{}}`, `{"inputSchema":{"properties":{"a":{"type":"string"}}}}`, false},
		{`{"inputSchema":{"properties":{"a":{}}}}`, `{"inputSchema":{"properties":{}}}`, true},
		{`{"outputSchema":{"properties":{"a":{}}}}`, `{"outputSchema":{"properties":{}}}`, true},
		{`{"inputSchema":{"not":{"minimum":1}}}`, `{"inputSchema":{"not":{"minimum":2}}}`, true},
		{`{}`, `{"outputSchema":{}}`, false},
		{`{"outputSchema":{}}`, `{}`, true},
		{`{"annotations":{"readOnlyHint":true}}`, `{}`, true},
		{`{}`, `{"annotations":{"destructiveHint":true}}`, true},
		{`{}`, `{"annotations":{"readOnlyHint":true,"title":"T"}}`, false},
		{
			`{"inputSchema":[1],"annotations":{"readOnlyHint":[]}}`,
			`{"inputSchema":{"items":[{}],"type":{}},"annotations":7}`,
			true,
		},
	} {
		reasons := Explain(define(c.old), define(c.next))
		if len(reasons) == 0 || breaks(c.old, c.next) != c.wantBreaking {
			t.Errorf("from %s to %s: got %+v, want a change with breaking %t", c.old, c.next, reasons, c.wantBreaking)
		}
	}
}
