package report_test

import (
	"bufio"
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/glyphgram/glyphgram/internal/testset"
)

// A browser is a tab of headless Chromium, driven over its DevTools pipes.
type browser struct {
	t        *testing.T
	commands *os.File
	messages *bufio.Reader
	tab      string
	lastID   int
	errors   []string // from the console
	requests []string
}

type fields = map[string]any

func openBrowser(t *testing.T) *browser {
	chromium := testset.Program(t, "chromium")
	args := []string{
		"--headless", "--remote-debugging-pipe", "--user-data-dir=" + t.TempDir(), "--window-size=1200,1200", "--disable-gpu",
		"--no-first-run", "--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync",
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // Chromium will not start as root with it
	}
	theirInput, commands, err := os.Pipe()
	must(t, err)
	messages, theirOutput, err := os.Pipe()
	must(t, err)
	ctx, cancel := context.WithTimeout(context.WithoutCancel(t.Context()), 2*time.Minute)
	process := exec.CommandContext(ctx, chromium, args...)
	process.ExtraFiles = []*os.File{theirInput, theirOutput}
	must(t, process.Start())
	theirInput.Close()
	theirOutput.Close()
	t.Cleanup(func() {
		defer cancel()
		commands.Close() // which makes it quit
		if err := process.Wait(); err != nil {
			t.Log(err)
		}
		messages.Close()
	})

	b := &browser{t: t, commands: commands, messages: bufio.NewReader(messages)}
	target := b.call("Target.createTarget", fields{"url": "about:blank"})["targetId"]
	b.tab, _ = b.call("Target.attachToTarget", fields{"targetId": target, "flatten": true})["sessionId"].(string)
	for _, domain := range []string{"Page", "Log", "Runtime", "Network"} {
		b.call(domain+".enable", fields{})
	}
	return b
}

// call sends a command, and notes the events that come before its result.
func (b *browser) call(method string, params fields) fields {
	b.lastID++
	command := fields{"id": b.lastID, "method": method, "params": params}
	if b.tab != "" {
		command["sessionId"] = b.tab
	}
	encoded, err := json.Marshal(command)
	must(b.t, err)
	_, err = b.commands.Write(append(encoded, 0))
	must(b.t, err)
	for {
		text, err := b.messages.ReadString(0)
		must(b.t, err)
		var message struct {
			ID            int
			Method        string
			Result, Error fields
			Params        struct{ Request struct{ URL string } }
		}
		must(b.t, json.Unmarshal([]byte(strings.TrimSuffix(text, "\x00")), &message))
		switch message.Method {
		case "Log.entryAdded", "Runtime.exceptionThrown", "Runtime.consoleAPICalled":
			b.errors = append(b.errors, text)
		case "Network.requestWillBeSent":
			b.requests = append(b.requests, message.Params.Request.URL)
		}
		if message.Error != nil {
			b.t.Fatalf("%s: %v", method, message.Error)
		}
		if message.ID == b.lastID {
			return message.Result
		}
	}
}

// eval returns the value of a JavaScript expression, waiting for it if it is a promise.
func (b *browser) eval(expression string) any {
	result := b.call("Runtime.evaluate", fields{"expression": expression, "returnByValue": true, "awaitPromise": true})
	if failure := result["exceptionDetails"]; failure != nil {
		b.t.Fatalf("%s: %v", expression, failure)
	}
	return result["result"].(fields)["value"]
}

func (b *browser) open(url string) {
	b.call("Page.navigate", fields{"url": url})
	b.eval(`document.readyState == "complete" || new Promise(done => addEventListener("load", () => done()))`)
}

// click presses the mouse on the middle of an element.
func (b *browser) click(selector string) {
	b.eval("document.querySelector(`" + selector + "`).scrollIntoView({block: 'center'})")
	box := b.eval("document.querySelector(`" + selector + "`).getBoundingClientRect().toJSON()").(fields)
	x, y := box["x"].(float64)+box["width"].(float64)/2, box["y"].(float64)+box["height"].(float64)/2
	for _, kind := range []string{"mousePressed", "mouseReleased"} {
		b.call("Input.dispatchMouseEvent", fields{"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1})
	}
}

// press presses and releases a key, given by its name and its Windows code.
func (b *browser) press(key string, code int) {
	for _, kind := range []string{"keyDown", "keyUp"} {
		b.call("Input.dispatchKeyEvent", fields{"type": kind, "key": key, "windowsVirtualKeyCode": code})
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
