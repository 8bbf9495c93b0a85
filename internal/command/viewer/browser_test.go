package viewer

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/png"
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// A browser shows the page in headless Chromium.
type browser struct {
	t   *testing.T
	ctx context.Context
}

func openPage(t *testing.T, host string) browser {
	t.Helper()
	program, err := exec.LookPath("chromium")
	if err != nil {
		if os.Getenv("CI") == "true" {
			t.Fatal(err)
		}
		t.Skip("needs chromium on the PATH")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(program),
		chromedp.Flag("use-angle", "swiftshader"), chromedp.Flag("enable-unsafe-swiftshader", true),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	ctx, stopClock := context.WithTimeout(context.Background(), 2*time.Minute)
	ctx, stopBrowser := chromedp.NewExecAllocator(ctx, options...)
	ctx, stopTab := chromedp.NewContext(ctx)
	t.Cleanup(func() { stopTab(); stopBrowser(); stopClock() })
	b := browser{t, ctx}
	b.do(chromedp.EmulateViewport(800, 700), chromedp.Navigate("http://"+host))
	return b
}

func (b browser) do(actions ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	must(b.t, chromedp.Do(b.ctx, actions...))
}

func (b browser) click(selector string) {
	b.t.Helper()
	b.do(chromedp.Click(chromedp.CSS(selector)))
}

// await waits for a JavaScript condition, in which text(selector) is an element's text
// and all(selector) an array of elements.
func (b browser) await(condition string) {
	b.t.Helper()
	_, err := chromedp.Run(b.ctx, chromedp.Poll[bool](`((text, all) => `+condition+`)(s => document.querySelector(s)?.textContent ?? "", s => [...document.querySelectorAll(s)])`,
		chromedp.WithPollingInterval(10*time.Millisecond))) // not by animation frames, which a test may hold back
	if err != nil {
		words, _ := chromedp.Run(b.ctx, chromedp.Evaluate[string]("document.body.innerText"))
		b.t.Fatalf("%s: %v; the page says:\n%s", condition, err, words)
	}
}

type box struct{ X, Y, Width, Height float64 }

func (b browser) box(selector string) box {
	b.t.Helper()
	found, err := chromedp.Run(b.ctx, chromedp.Evaluate[box](`document.querySelector("`+selector+`").getBoundingClientRect().toJSON()`))
	must(b.t, err)
	return found
}

// at returns where a place is on the screen, once the view is fitted to a scene from −10 to 10 m.
func (b browser) at(x, y float64) (left, top float64) {
	b.t.Helper()
	box := b.box("#world")
	scale := 0.9 * min(box.Width, box.Height) / 20
	return box.X + box.Width/2 + x*scale, box.Y + box.Height/2 - y*scale
}

type spot struct {
	x, y  float64
	color int
}

const (
	backdrop     = 0x12161e
	atRest       = 0x35549f
	firstSwatch  = 0xe9b65c
	secondSwatch = 0x56b4e9
)

// awaitPicture takes screenshots until nothing is wrong with one.
func (b browser) awaitPicture(wrong func(picture image.Image) string) {
	b.t.Helper()
	for deadline := time.Now().Add(30 * time.Second); ; {
		shot, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot())
		must(b.t, err)
		picture, err := png.Decode(bytes.NewReader(shot))
		must(b.t, err)
		fault := wrong(picture)
		if fault == "" {
			return
		}
		if time.Now().After(deadline) {
			b.t.Fatal(fault)
		}
	}
}

// awaitColors waits until places on the screen have these colours.
func (b browser) awaitColors(spots ...spot) {
	b.t.Helper()
	b.awaitPicture(func(picture image.Image) (wrong string) {
		for _, s := range spots {
			left, top := b.at(s.x, s.y)
			if got := colorAt(picture, left, top); !alike(got, s.color) {
				wrong += fmt.Sprintf("%v is %06x, not %06x. ", [2]float64{s.x, s.y}, got, s.color)
			}
		}
		return wrong
	})
}

func colorAt(picture image.Image, left, top float64) int {
	red, green, blue, _ := picture.At(int(left), int(top)).RGBA()
	return int(red>>8<<16 | green>>8<<8 | blue>>8)
}

// alike allows for rounding, which WebGL and CSS do differently.
func alike(a, b int) bool {
	for _, shift := range []int{0, 8, 16} {
		if d := a>>shift&0xff - b>>shift&0xff; d < -2 || d > 2 {
			return false
		}
	}
	return true
}

func (b browser) mouse(event input.DispatchMouseEventType, x, y float64) {
	b.t.Helper()
	left, top := b.at(x, y)
	b.do(chromedp.MouseEvent(event, left, top, chromedp.ButtonLeft, chromedp.ClickCount(1)))
}

func (b browser) clickAt(x, y float64) {
	b.t.Helper()
	b.mouse(chromedp.MousePressed, x, y)
	b.mouse(chromedp.MouseReleased, x, y)
}

func (b browser) drag(x, y, toX, toY float64) {
	b.t.Helper()
	b.mouse(chromedp.MousePressed, x, y)
	b.mouse(chromedp.MouseMoved, toX, toY)
	b.mouse(chromedp.MouseReleased, toX, toY)
}

// touch puts a finger at each x on the axis, or lifts them all.
func (b browser) touch(event input.DispatchTouchEventType, xs ...float64) {
	b.t.Helper()
	fingers := []*input.TouchPoint{}
	for i, x := range xs {
		left, top := b.at(x, 0)
		fingers = append(fingers, &input.TouchPoint{X: left, Y: top, ID: new(float64(i))})
	}
	_, err := chromedp.Call(b.ctx, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: event, TouchPoints: fingers})
	must(b.t, err)
}

func (b browser) press(keys string) {
	b.t.Helper()
	b.do(chromedp.KeyEvent(keys))
}

func (b browser) script(code string) {
	b.t.Helper()
	_, err := chromedp.Run(b.ctx, chromedp.Evaluate[bool](code+"; true"))
	must(b.t, err)
}

// awaitSelected waits until the inspector names a body.
func (b browser) awaitSelected(name string) {
	b.t.Helper()
	b.await(`text("#body:not([hidden]) dd") === "` + name + `"`)
}

// part runs a subtest. Parts share one browser, which is slow to start, and each goes on from the last.
func (b browser) part(name string, test func(b browser)) {
	if !b.t.Run(name, func(t *testing.T) { test(browser{t, b.ctx}) }) {
		b.t.FailNow()
	}
}
