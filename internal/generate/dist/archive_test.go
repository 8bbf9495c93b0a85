package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestArchivesHoldTheFilesAndOnlyCommandsAreExecutable(t *testing.T) {
	files := fstest.MapFS{"a/LICENSE": {Data: []byte("text"), Mode: 0o777}, "a/scree": {Data: []byte("code")}}
	var tarred, zipped bytes.Buffer
	must(0, writeTarGzip(&tarred, files))
	must(0, writeZip(&zipped, files))
	fromTar := tar.NewReader(must(gzip.NewReader(&tarred)))
	fromZip := must(zip.NewReader(bytes.NewReader(zipped.Bytes()), int64(zipped.Len())))
	for _, want := range []struct {
		name, data string
		mode       fs.FileMode
	}{{"a/LICENSE", "text", 0o644}, {"a/scree", "code", 0o755}} {
		header := must(fromTar.Next())
		if header.Name != want.name || header.FileInfo().Mode() != want.mode || string(must(io.ReadAll(fromTar))) != want.data {
			t.Errorf("the tar has %+v, not %v", header, want)
		}
		if must(fs.Stat(fromZip, want.name)).Mode() != want.mode || string(must(fs.ReadFile(fromZip, want.name))) != want.data {
			t.Errorf("the zip does not have %v", want)
		}
	}
}

func TestAnUnknownTargetIsRefusedBeforeAnythingIsWritten(t *testing.T) {
	out := filepath.Join(t.TempDir(), "dist")
	err := release([]string{"linux/amd64", "linux"}, out)
	if _, missing := os.Stat(out); err == nil || missing == nil {
		t.Errorf("the error is %v, and that of the folder %v", err, missing)
	}
}
