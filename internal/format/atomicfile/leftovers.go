package atomicfile

import (
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

const draftTag = ".draft-"

// hidden returns how the names of a file's drafts and of its lock begin.
func hidden(path string) string {
	folder, name := filepath.Split(path)
	if len(name) > 200 { // leave room within the usual limit of 255 bytes
		name = fmt.Sprintf("%s%08x", strings.ToValidUTF8(name[:200], ""), crc32.ChecksumIEEE([]byte(name)))
	}
	return folder + "." + name
}

func removeDrafts(path string) {
	folder, prefix := filepath.Split(hidden(resolve(path)) + draftTag)
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), prefix) {
			_ = os.Remove(filepath.Join(folder, entry.Name())) // a draft that stays harms nothing
		}
	}
}

// RemoveLeftovers removes the drafts and locks in a folder, of the files that owned accepts by name.
// It spares those of a claimed file; whoever is writing an unclaimed one gets [ErrDraftLost].
func RemoveLeftovers(folder string, owned func(name string) bool) {
	leftover := regexp.MustCompile(`^\.(.+)(` + regexp.QuoteMeta(draftTag) + `\w+|` + regexp.QuoteMeta(lockTag) + `)$`)
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if match := leftover.FindStringSubmatch(entry.Name()); match != nil && owned(match[1]) {
			if release, err := Claim(filepath.Join(folder, match[1])); err == nil {
				release()
			}
		}
	}
}
