package relay

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"mcpdesk/backend/fault"
	"mcpdesk/backend/jsonc"
	"mcpdesk/backend/servers"
	"mcpdesk/backend/session"
)

// translateResult returns a result in the client's version. It stays as it is if the two share one.
// The session does the same for the parameters of a request.
func (r *relay) translateResult(req *request, json string) string {
	server, client := r.serverInfo(), r.Identity()
	switch {
	case req.isModern() && !server.Modern():
		return modernResult(req.method, json)
	case req.isModern():
		return json
	case server.Modern():
		json = legacyResult(req.method, json)
	}
	if slices.Contains(legacyVersions, client.Version) && client.Version < server.ProtocolVersion {
		return withKnownContent(json, client.Version)
	}
	return json
}

// modernResult adds the members that the modern era requires.
func modernResult(method, json string) string {
	required := [][2]string{{"resultType", `"complete"`}}
	if strings.HasSuffix(method, "/list") || method == "resources/read" || method == methodDiscover {
		required = append(required, [2]string{"ttlMs", "0"}, [2]string{"cacheScope", `"private"`})
	}
	for _, member := range required {
		if !gjson.Get(json, member[0]).Exists() {
			json = jsonc.With(json, member[0], member[1])
		}
	}
	return json
}

// emptyCursor stands for one towards an older client, which may take an empty cursor for the end of the list.
const emptyCursor = "mcpdesk-empty-cursor"

func withRealCursor(params string) string {
	if strings.Contains(params, emptyCursor) && gjson.Get(params, "cursor").Str == emptyCursor {
		return jsonc.With(params, "cursor", `""`)
	}
	return params
}

// legacyResult leaves out what an older client would refuse.
func legacyResult(method, json string) string {
	json = jsonc.WithoutKeys(json, "resultType", "ttlMs", "cacheScope")
	members := jsonc.MembersOf(gjson.Parse(json))
	if members["nextCursor"].Raw == `""` {
		json = jsonc.With(json, "nextCursor", jsonc.Quote(emptyCursor))
	}
	// Before the modern era, structured content had to be an object.
	if structured := members["structuredContent"]; method == methodCall && structured.Exists() && !structured.IsObject() {
		json = jsonc.WithoutKeys(json, "structuredContent")
		if len(members["content"].Array()) == 0 {
			json = jsonc.With(json, "content", "["+textBlock(structured.Raw)+"]")
		}
	}
	if method == methodListTools {
		json = withEach(json, "tools", func(tool gjson.Result) string {
			if schema := tool.Get("outputSchema"); schema.Exists() && schema.Get("type").Str != "object" {
				return jsonc.WithoutKeys(tool.Raw, "outputSchema")
			}
			return tool.Raw
		})
	}
	return json
}

// contentSince has the version in which each later kind of content came.
var contentSince = map[string]string{"audio": "2025-03-26", "resource_link": "2025-06-18"}

// withKnownContent puts text in the place of content that a version does not have.
func withKnownContent(json, version string) string {
	known := func(block gjson.Result) string {
		switch kind := block.Get("type").Str; {
		case contentSince[kind] <= version:
			return block.Raw
		case kind == "audio":
			return textBlock(signature + "this client's protocol version has no audio, so a recording was left out")
		}
		return textBlock(block.Raw)
	}
	return withEach(withEach(json, "content", known), "messages", func(said gjson.Result) string {
		if content := said.Get("content"); content.IsObject() {
			return jsonc.With(said.Raw, "content", known(content))
		}
		return said.Raw
	})
}

func textBlock(text string) string { return `{"type":"text","text":` + jsonc.Quote(text) + "}" }

// withEach returns an object with the items of one of its arrays changed.
func withEach(object, key string, change func(item gjson.Result) string) string {
	array := gjson.Get(object, key)
	if !array.IsArray() {
		return object
	}
	var items []string
	for _, item := range array.Array() {
		items = append(items, change(item))
	}
	return jsonc.With(object, key, "["+strings.Join(items, ",")+"]")
}

// legacyQuestion returns a modern server's request for input as an older client expects it.
func legacyQuestion(m message) message {
	if m.param("mode").Str == "url" && !m.param("elicitationId").Exists() {
		m.params = jsonc.With(m.params, "elicitationId", jsonc.Quote(session.NewTrace()))
	}
	return m
}

// legacyOnlyMethods are those that a modern server does not have.
var legacyOnlyMethods = []string{methodPing, methodSetLevel, methodSubscribe, methodUnsubscribe}

// standInForServer does what one of those methods asks for, in the modern way.
func (r *relay) standInForServer(req *request, server servers.Usable) {
	var err *fault.Error
	switch req.method {
	case methodSetLevel:
		err = server.SetLogLevel(req.ctx, req.param("level").Str)
	case methodSubscribe, methodUnsubscribe:
		err = server.Subscribe(req.ctx, req.param("uri").Str, req.method == methodSubscribe)
	}
	if err != nil {
		r.fail(req, err)
		return
	}
	r.replyItself(req, "{}")
}

// passOnLogLevel tells an older server the level that a modern request asks for.
func (r *relay) passOnLogLevel(req *request, server servers.Usable) {
	if !req.wantsLogs || !req.isModern() {
		return
	}
	status, level := server.Status(), metaOf(req.params, session.MetaKeyLogLevel).Str
	if !status.Modern() && status.LogLevel != level && gjson.Get(status.CapabilitiesJSON, "logging").Exists() {
		_ = server.SetLogLevel(req.ctx, level) // the request matters more than its log
	}
}
