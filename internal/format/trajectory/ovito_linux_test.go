package trajectory

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestOVITOShowsEveryFrameOfAResumedRun(t *testing.T) {
	// Only conda-forge's build comes with the headers of its Qt.
	folder := need(t, "g++ and conda-forge's ovito", "sh", "-c", `command -v g++ && test -d "$(dirname "$(command -v ovito)")/../include/qt6"`)
	program, err := exec.LookPath("ovito")
	must(t, err)
	prefix := filepath.Dir(filepath.Dir(program))
	run(t, folder, "g++", "-std=c++17", "-shared", "-fPIC", "-I"+prefix+"/include/qt6", "watch_ovito.cpp", "-o", "watch.so",
		"-L"+prefix+"/lib", "-lQt6Widgets", "-Wl,-rpath,"+prefix+"/lib")
	must(t, os.Mkdir(filepath.Join(folder, "Ovito"), 0o700))
	must(t, os.WriteFile(filepath.Join(folder, "Ovito", "Ovito.conf"), []byte("[updates]\ncheck_for_updates=false\n"), 0o600)) // no network

	want := []string{"Showing frame 4 of 4", "Particle Identifier:", "Position [X Y Z]:", "Radius:", "Mass:"}
	for _, b := range sample(3).Bodies[:sampleDiscs+1] {
		for i, values := range [][]float64{{float64(b.ID)}, {b.Position.X, b.Position.Y, 0}, {b.Radius}, {b.Mass}} {
			for _, v := range values {
				want[1+i] += fmt.Sprintf(" %.6g", v)
			}
		}
	}
	for _, name := range strings.Fields("t.dump t.dump.gz t.2d.dump.zst t.xyz.gz t.extxyz.zst") {
		awaitOVITO(t, folder, filepath.Join(writeWithKill(t, name, Options{}), name), want)
	}
}

// awaitOVITO opens a file, and returns once the window shows all that is wanted.
func awaitOVITO(t *testing.T, home, path string, want []string) {
	t.Helper()
	ctx, stop := context.WithTimeout(t.Context(), 2*time.Minute) // a window never says that it has no more to show
	ovito := exec.CommandContext(ctx, "ovito", path)
	ovito.Env = append(os.Environ(), "HOME="+home, "XDG_CONFIG_HOME="+home, "QT_QPA_PLATFORM=offscreen", "LD_PRELOAD="+filepath.Join(home, "watch.so"))
	var complaints strings.Builder
	ovito.Stderr = &complaints
	out, err := ovito.StdoutPipe()
	must(t, err)
	must(t, ovito.Start())
	var seen []string
	missing := func(text string) bool { return !slices.Contains(seen, text) }
	for lines := bufio.NewScanner(out); slices.ContainsFunc(want, missing) && lines.Scan(); {
		seen = strings.Split(lines.Text(), "|")
	}
	stop()
	if ending := ovito.Wait(); slices.ContainsFunc(want, missing) {
		t.Fatalf("%s: OVITO shows %q\nwant %q\n%v: %.2000s", filepath.Base(path), seen, want, ending, complaints.String())
	}
}
