package main

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"path"
	"slices"
	"time"
)

// eachFile gives every file a fixed mode and time, so that an archive does not depend on who built it, or when.
func eachFile(files fs.FS, add func(name string, mode fs.FileMode, modified time.Time, data []byte) error) error {
	return fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(files, name)
		if err != nil {
			return err
		}
		mode := fs.FileMode(0o644)
		if slices.Contains([]string{"scree", "stress", "scree.exe", "stress.exe"}, path.Base(name)) {
			mode = 0o755
		}
		return add(name, mode, time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC), data)
	})
}

func writeTarGzip(w io.Writer, files fs.FS) error {
	compressed := gzip.NewWriter(w)
	archive := tar.NewWriter(compressed)
	err := eachFile(files, func(name string, mode fs.FileMode, modified time.Time, data []byte) error {
		if err := archive.WriteHeader(&tar.Header{Name: name, Mode: int64(mode), ModTime: modified, Size: int64(len(data))}); err != nil {
			return err
		}
		_, err := archive.Write(data)
		return err
	})
	return errors.Join(err, archive.Close(), compressed.Close())
}

func writeZip(w io.Writer, files fs.FS) error {
	archive := zip.NewWriter(w)
	err := eachFile(files, func(name string, mode fs.FileMode, modified time.Time, data []byte) error {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: modified}
		header.SetMode(mode)
		file, err := archive.CreateHeader(header)
		if err == nil {
			_, err = file.Write(data)
		}
		return err
	})
	return errors.Join(err, archive.Close())
}
