package demo

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

var readOnly = &mcp.ToolAnnotations{ReadOnlyHint: true}

var noArguments = json.RawMessage(`{"type":"object","properties":{},"additionalProperties":false}`)

const (
	echoSchema  = `{"type":"object","properties":{"message":{"type":"string","description":"Any text."}},"required":["message"]}`
	steepSchema = `{"type":"object","properties":{"seconds":` +
		`{"type":"number","description":"How long to steep.","minimum":0,"maximum":600,"default":5}}}`
	drawSchema = `{"type":"object","properties":{"size":` +
		`{"type":"integer","description":"Width and height in pixels.","minimum":16,"maximum":1024,"default":240}}}`
)

type (
	echoInput struct {
		Message string `json:"message"`
	}
	steepInput struct {
		Seconds float64 `json:"seconds"`
	}
	drawInput struct {
		Size int `json:"size"`
	}
)

func addBasics(server *mcp.Server) {
	mcp.AddTool(server, &mcp.Tool{
		Name: "echo", Description: "Sends your message back.", Annotations: readOnly,
		InputSchema: json.RawMessage(echoSchema),
	}, func(_ context.Context, _ *mcp.CallToolRequest, in echoInput) (*mcp.CallToolResult, any, error) {
		return text(in.Message), nil, nil
	})
	mcp.AddTool(server, &mcp.Tool{
		Name: "steep", Description: "Takes its time, reports progress, and can be cancelled.", Annotations: readOnly,
		InputSchema: json.RawMessage(steepSchema),
	}, steep)
	mcp.AddTool(server, &mcp.Tool{
		Name: "draw_cup", Description: "Returns an image: a cup of tea from above.", Annotations: readOnly,
		InputSchema: json.RawMessage(drawSchema),
	}, drawCup)
	mcp.AddTool(server, &mcp.Tool{
		Name: "ask_name", Description: "Asks you a question while it runs.", Annotations: readOnly, InputSchema: noArguments,
	}, askName)
	mcp.AddTool(server, &mcp.Tool{
		Name: "fail", Description: "Always reports an error, to show how one looks.", Annotations: readOnly,
		InputSchema: noArguments,
	}, func(context.Context, *mcp.CallToolRequest, struct{}) (*mcp.CallToolResult, any, error) {
		return nil, nil, errors.New("the kettle is empty")
	})
}

func steep(ctx context.Context, r *mcp.CallToolRequest, in steepInput) (*mcp.CallToolResult, any, error) {
	steps := max(1, math.Ceil(in.Seconds*4))
	for step := 1.0; step <= steps; step++ {
		select {
		case <-ctx.Done():
			return nil, nil, ctx.Err()
		case <-time.After(time.Duration(in.Seconds / steps * float64(time.Second))):
		}
		if token := r.Params.GetProgressToken(); token != nil {
			report := &mcp.ProgressNotificationParams{ProgressToken: token, Progress: step, Total: steps, Message: "steeping"}
			if err := r.Session.NotifyProgress(ctx, report); err != nil {
				return nil, nil, err
			}
		}
	}
	return text(fmt.Sprintf("Steeped for %g s.", in.Seconds)), nil, nil
}

func drawCup(_ context.Context, _ *mcp.CallToolRequest, in drawInput) (*mcp.CallToolResult, any, error) {
	// Each radius is a share of the picture's radius.
	rings := []struct{ radius, r, g, b float64 }{
		{0.98, 67, 80, 216},   // saucer
		{0.72, 48, 58, 170},   // shadow
		{0.66, 250, 250, 252}, // cup
		{0.56, 190, 112, 36},  // tea
	}
	half := float64(in.Size) / 2
	picture := image.NewNRGBA(image.Rect(0, 0, in.Size, in.Size))
	for y := range in.Size {
		for x := range in.Size {
			distance := math.Hypot(float64(x)+0.5-half, float64(y)+0.5-half)
			cover := func(radius float64) float64 { return min(1, max(0, radius*half-distance)) }
			r, g, b := rings[0].r, rings[0].g, rings[0].b
			for _, ring := range rings[1:] {
				c := cover(ring.radius)
				r += (ring.r - r) * c
				g += (ring.g - g) * c
				b += (ring.b - b) * c
			}
			picture.SetNRGBA(x, y, color.NRGBA{uint8(r), uint8(g), uint8(b), uint8(255 * cover(rings[0].radius))})
		}
	}
	var data bytes.Buffer
	if err := png.Encode(&data, picture); err != nil {
		return nil, nil, err
	}
	return &mcp.CallToolResult{Content: []mcp.Content{&mcp.ImageContent{MIMEType: "image/png", Data: data.Bytes()}}}, nil, nil
}
