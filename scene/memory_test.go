package scene_test

import (
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"

	"github.com/scree2d/scree/scene"
)

func wantNoMemory(t *testing.T, fill string) {
	t.Helper()
	_, err := scene.Read(strings.NewReader("dt: 0.01\nfills: [{radius: 1, "+fill+"}]"), "s", scene.Options{Workers: 1})
	if err == nil || !strings.HasPrefix(err.Error(), "s:2: ") || !strings.Contains(err.Error(), "GiB of memory") {
		t.Errorf("%.60s gives %v", fill, err)
	}
}

func TestAFillTooLargeForAnyMachineIsRefused(t *testing.T) {
	shapes := ", shapes: [" + strings.Repeat("{type: circle, radius: 1},", 4000) + "]" // terabytes in all
	for _, fill := range []string{"region: {radius: 4000}", "region: {radius: 1e5}, count: 1e7", "region: {radius: 1e5}, count: 1e7, pattern: random"} {
		wantNoMemory(t, fill+shapes)
	}
}

func TestAFillTooLargeForUlimitIsRefused(t *testing.T) {
	const limited = "SCREE_TEST_UNDER_ULIMIT"
	switch {
	case runtime.GOOS != "linux":
		t.Skip("only Linux is known to enforce ulimit -d")
	case os.Getenv(limited) != "":
		wantNoMemory(t, "region: {radius: 1e5}, count: 4e6")
		open(t, "fills: [{radius: 1, region: {radius: 200}, count: 2e4}]")
	default:
		child := exec.CommandContext(t.Context(), "sh", "-c", `ulimit -d 800000 && exec "$0" "$1"`, os.Args[0], "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), limited+"=1")
		if out, err := child.CombinedOutput(); err != nil {
			t.Errorf("%v\n%.500s", err, out)
		}
	}
}
