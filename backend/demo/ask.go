package demo

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

const nameSchema = `{"type":"object","required":["name"],"properties":{
	"name":{"type":"string","title":"Your name","minLength":1},
	"cups":{"type":"integer","title":"Cups","minimum":1,"default":1}}}`

// askName takes two rounds: it returns its question, and is called again with the answer.
func askName(_ context.Context, r *mcp.CallToolRequest, _ struct{}) (*mcp.CallToolResult, any, error) {
	answer, answered := r.Params.InputResponses["name"].(*mcp.ElicitResult)
	switch {
	case !answered:
		question := &mcp.ElicitParams{
			Mode: "form", Message: "Whose name goes on the cup?", RequestedSchema: json.RawMessage(nameSchema),
		}
		return &mcp.CallToolResult{InputRequests: mcp.InputRequestMap{"name": question}}, nil, nil
	case answer.Action != "accept":
		return text("No name, then (" + answer.Action + ")."), nil, nil
	}
	return text(fmt.Sprintf("Cups for %v: %v.", answer.Content["name"], answer.Content["cups"])), nil, nil
}
