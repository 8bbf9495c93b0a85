package main

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
)

func TestViewFollowsASceneAndItsParticleFile(t *testing.T) {
	succeed := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	dir := t.TempDir()
	save := func(name, text string) { succeed(os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600)) }
	const text = "version: 1\nparticles: [{file: grains.csv}]\nbodies: [{name: ball, position: [9, 9], shapes: [{type: circle, radius: 1}]}]\n"
	save("grains.csv", "x,y,radius\n0,0,0.5\n")
	save("scene.yaml", text)

	ctx, stop := context.WithTimeout(t.Context(), time.Minute)
	defer stop()
	output, stdout := io.Pipe()
	status := make(chan int, 1)
	go func() {
		status <- execute(ctx, []string{"view", filepath.Join(dir, "scene.yaml"), "--paused"}, stdout, stdout)
	}()
	line, err := bufio.NewReader(output).ReadString('\n')
	succeed(err)
	conn, _, err := websocket.Dial(ctx, regexp.MustCompile(`http://\S+`).FindString(line)+"live", nil) //nolint:bodyclose // Dial closes it
	succeed(err)
	defer func() { _ = conn.CloseNow() }()
	await := func(want string) {
		t.Helper()
		for message := []byte(nil); !bytes.Contains(message, []byte(want)); {
			succeed(conn.Write(ctx, websocket.MessageText, []byte(`{"do":"next"}`)))
			_, message, err = conn.Read(ctx)
			succeed(err)
		}
	}

	await(`"bodies":2`)
	for _, command := range []string{`{"do":"next"}`, `{"do":"grab","x":9,"y":9}`, `{"do":"inspect"}`} {
		succeed(conn.Write(ctx, websocket.MessageText, []byte(command)))
	}
	await(`["name","ball"]`)
	save("grains.csv", "x,y,radius\n0,0,0.5\n2,0,0.5\n")
	await(`"bodies":3`)
	save("scene.yaml", text+"gravty: [0, -1]\n")
	await(`scene.yaml:4:`)
	stop()
	if got := <-status; got != 0 {
		t.Errorf("exit status %d", got)
	}
}

func TestViewOfNoSceneFailsAtOnce(t *testing.T) {
	var stderr strings.Builder
	if status := execute(t.Context(), []string{"view", "nowhere.yaml"}, io.Discard, &stderr); status != 1 || !strings.Contains(stderr.String(), "nowhere.yaml") {
		t.Errorf("exit status %d: %s", status, &stderr)
	}
}
