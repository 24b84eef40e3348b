package secret

import (
	"cmp"
	"net"
	"net/url"
	"regexp"
	"strings"

	"mcpdesk/backend/config"
)

var (
	camelHump = regexp.MustCompile(`([a-z0-9])([A-Z])`)
	// credentialName and describesOne match a name's words, in lower case and joined by spaces.
	credentialName = regexp.MustCompile(`(token|secret|password|passwd|passphrase|apikey|accesskey|secretkey|privatekey)\b|\b(key|pass|pat|auth|authorization|bearer|cookie|credentials?|jwt|sig|signature)\b|. pwd$`)
	describesOne   = regexp.MustCompile(`\b(file|path|dir|url|uri|endpoint|host|port|name|id|type|mode|method|header|prefix|sock|limit|ttl|enabled|provider|scopes?|user|username)$|^(max|no|use|public|sort|primary|gpg) `)
	ordinaryValue  = regexp.MustCompile(`(?i)^(.{0,3}|true|false|none|null|auto|basic|bearer|oauth2?|\d{0,5}|(~|\.\.?|[a-z]:)[/\\].*|/[\w./-]+\.\w+)$`)

	authScheme  = regexp.MustCompile(`(?i)^(bearer|basic|token|bot|api-?key) +`)
	labelled    = regexp.MustCompile(`(?s)^-*([\w.-]+)(?:=|: *)(.+)$`)
	embedded    = regexp.MustCompile(`([\w-]+)(?:=|" *: *")((?i:bearer |basic )?[^&;#"'\s]+)`)
	urlPassword = regexp.MustCompile(`://[^/\s:@]*:([^/\s]+)@`)
	knownToken  = regexp.MustCompile(`\b(?:sk-[\w-]{16,}|[sr]k_(?:live|test)_\w{16,}|gh[pousr]_\w{20,}|github_pat_\w{20,}|glpat-[\w-]{16,}|xox[a-z]-[\w-]{10,}|AKIA[A-Z0-9]{16}|AIza[\w-]{30,}|(?:hf|ntn|npm)_[A-Za-z0-9]{30,}|eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*)`)
	// Hosted servers put a key in the URL's path.
	longSegment = regexp.MustCompile(`/([\w=-]{24,})`)
	randomRun   = regexp.MustCompile(`[A-Za-z][0-9]+[A-Za-z]+[0-9]`)
	bearerToken = regexp.MustCompile(`\bBearer +([\w.~+/=-]{8,})`)
	fallbackUse = regexp.MustCompile(`\$\{[\w:]+:-([^{}]*)\}`)
)

// span is a credential inside a text, with the name that labels it there.
type span struct {
	name       string
	start, end int
}

func namesCredential(name string) bool {
	words := strings.FieldsFunc(camelHump.ReplaceAllString(name, "$1 $2"), func(r rune) bool { return strings.ContainsRune(" _-.", r) })
	joined := strings.ToLower(strings.Join(words, " "))
	return credentialName.MatchString(joined) && !describesOne.MatchString(joined)
}

// credentials finds what looks like a credential in a text that name labels.
func credentials(name, text string) []span {
	var found []span
	add := func(name string, start, end int) {
		start += len(authScheme.FindString(text[start:end]))
		if value := text[start:end]; !ordinaryValue.MatchString(value) && !strings.Contains(value, "${") {
			found = append(found, span{name, start, end})
		}
	}
	if namesCredential(name) {
		add(name, 0, len(text))
	} else if m := labelled.FindStringSubmatchIndex(text); m != nil && namesCredential(text[m[2]:m[3]]) {
		add(text[m[2]:m[3]], m[4], m[5])
	}
	for _, m := range embedded.FindAllStringSubmatchIndex(text, -1) {
		if namesCredential(text[m[2]:m[3]]) {
			add(text[m[2]:m[3]], m[4], m[5])
		}
	}
	for _, m := range urlPassword.FindAllStringSubmatchIndex(text, -1) {
		add(cmp.Or(name, "password"), m[2], m[3])
	}
	if strings.HasPrefix(text, "http") {
		for _, m := range longSegment.FindAllStringSubmatchIndex(text, -1) {
			if segment := text[m[2]:m[3]]; text[m[0]-1] != '/' && randomRun.MatchString(segment) {
				add("url-key", m[2], m[3])
			}
		}
	}
	for _, m := range bearerToken.FindAllStringSubmatchIndex(text, -1) {
		add(cmp.Or(name, "token"), m[2], m[3])
	}
	for _, m := range knownToken.FindAllStringIndex(text, -1) {
		add(cmp.Or(name, "token"), m[0], m[1])
	}
	return found
}

// HoldsCredential reports whether a text that name labels seems to hold a credential in plain.
func HoldsCredential(name, text string) bool {
	return len(credentials(name, fallbackUse.ReplaceAllString(text, "$1"))) > 0
}

// Header masks the value of an HTTP header, also a credential that was not known before.
func (m *Masker) Header(name, value string) string {
	if masked := m.Text(value); !namesCredential(name) || strings.Contains(masked, "${") {
		return masked
	}
	return authScheme.FindString(value) + "${secret:" + name + "}"
}

// PlainHTTPOrigin returns the origin of an entry's URL if a secret would cross
// the network to it unencrypted. hasSecret tells of one that its fields do not show.
func PlainHTTPOrigin(e *config.Entry, hasSecret bool) string {
	scheme, rest, _ := strings.Cut(e.URL, "://")
	if e.Transport == config.Stdio || !strings.EqualFold(scheme, "http") {
		return ""
	}
	authority := rest[:strings.IndexAny(rest+"/", "/?#")]
	u := url.URL{Host: strings.ToLower(authority[strings.LastIndex(authority, "@")+1:])}
	if u.Hostname() == "localhost" || net.ParseIP(u.Hostname()).IsLoopback() {
		return ""
	}
	if !hasSecret && !HoldsPlaintext(e) {
		return ""
	}
	return "http://" + u.Host
}
