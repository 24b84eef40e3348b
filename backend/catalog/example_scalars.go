package catalog

import (
	"cmp"
	"math/big"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/gjson"
)

// exampleNumber returns a number within the schema's bounds: a multiple of its step if one fits, or else the middle.
func exampleNumber(k keywords, whole bool, nth int) string {
	bound := func(key string) *big.Rat {
		value := k.get(key)
		// A bound with a huge exponent would take long to write out. If the exponent is negative, it reads as zero.
		huge := value.Num <= -1e100 || value.Num >= 1e100
		tiny := value.Num == 0 && len(value.Raw) >= 5
		if value.Type != gjson.Number || huge || tiny {
			return nil
		}
		n, _ := new(big.Rat).SetString(value.Raw)
		return n
	}
	low := cmp.Or(bound("exclusiveMinimum"), bound("minimum"))
	high := cmp.Or(bound("exclusiveMaximum"), bound("maximum"))
	fits := func(n *big.Rat) bool {
		aboveLow := low == nil || n.Cmp(low) > 0 || n.Cmp(low) == 0 && !k.get("exclusiveMinimum").Exists()
		belowHigh := high == nil || n.Cmp(high) < 0 || n.Cmp(high) == 0 && !k.get("exclusiveMaximum").Exists()
		return aboveLow && belowHigh
	}
	step := bound("multipleOf")
	if step == nil || step.Sign() <= 0 {
		step = big.NewRat(1, 1)
	} else if whole {
		step = new(big.Rat).SetInt(step.Num())
	}
	for _, from := range []*big.Rat{big.NewRat(1, 1), low, high} {
		if from == nil {
			continue
		}
		quotient := new(big.Rat).Quo(from, step)
		base := new(big.Int).Div(quotient.Num(), quotient.Denom())
		for _, offset := range []int{nth, nth + 1, -nth - 1} {
			steps := new(big.Int).Add(base, big.NewInt(int64(offset)))
			n := new(big.Rat).Mul(new(big.Rat).SetInt(steps), step)
			if fits(n) {
				return decimal(n)
			}
		}
	}
	if low == nil || high == nil {
		return "1"
	}
	return decimal(new(big.Rat).Quo(new(big.Rat).Add(low, high), big.NewRat(2, 1)))
}

var formatExamples = map[string]string{
	"date": "2026-01-31", "date-time": "2026-01-31T09:30:00Z", "time": "09:30:00Z", "duration": "PT15M",
	"email": "name@example.com", "idn-email": "name@example.com",
	"hostname": "example.com", "ipv4": "192.0.2.1", "ipv6": "2001:db8::1",
	"uri": "https://example.com/", "url": "https://example.com/", "iri": "https://example.com/", "uri-reference": "/example",
	"uuid": "00000000-0000-4000-8000-000000000001", "json-pointer": "/example", "json": "{}", "byte": "ZXhhbXBsZQ==",
}

func exampleText(k keywords, name string, nth int) string {
	if text, known := formatExamples[k.get("format").Str]; known {
		return text
	}
	least := int(min(k.get("minLength").Int(), 10_000))
	pattern := k.get("pattern")
	re, err := syntax.Parse(pattern.Str, syntax.Perl)
	if pattern.Exists() && err == nil {
		text := matching(re, 0, nth)
		for extra := 1; extra <= min(least, 200) && utf8.RuneCountInString(text) < least; extra++ {
			text = matching(re, extra, nth)
		}
		return text
	}
	text := []rune(strings.TrimSpace("example " + name))
	for len(text) < least {
		text = append(text, 'x')
	}
	if most := k.get("maxLength"); most.Exists() {
		text = text[:min(int64(len(text)), max(most.Int(), 0))]
	}
	if nth > 0 && len(text) > 0 {
		text[len(text)-1] = rune('0' + nth%10)
	}
	return string(text)
}

// matching returns a text that a pattern matches. extra is how many more times than needed each repetition is written.
func matching(re *syntax.Regexp, extra, nth int) string {
	switch re.Op {
	case syntax.OpLiteral:
		return string(re.Rune)
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return "a"
	case syntax.OpCharClass:
		for _, r := range []rune{rune('a' + nth%6), rune('A' + nth%6), rune('1' + nth%9), '0', '-'} {
			for bounds := range slices.Chunk(re.Rune, 2) {
				if bounds[0] <= r && r <= bounds[1] {
					return string(r)
				}
			}
		}
		return string(re.Rune[:min(1, len(re.Rune))])
	case syntax.OpStar, syntax.OpPlus, syntax.OpRepeat:
		times := max(re.Min, 1) + extra
		if re.Op == syntax.OpRepeat && re.Max >= 0 {
			times = min(times, re.Max)
		}
		once := matching(re.Sub[0], 0, nth)
		return strings.Repeat(once, min(times, 10_000/(len(once)+1)))
	case syntax.OpAlternate, syntax.OpCapture:
		return matching(re.Sub[0], extra, nth)
	case syntax.OpConcat:
		var text strings.Builder
		for _, part := range re.Sub {
			text.WriteString(matching(part, extra, nth))
		}
		return text.String()
	}
	return ""
}
