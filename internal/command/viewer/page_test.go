package viewer

import (
	"fmt"
	"image"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestPage(t *testing.T) {
	const name = "<b>bold</b>"
	host, file := serveTable(t, name, true)
	b := openPage(t, host)

	b.part("draws each shape where it is", func(b browser) {
		b.await(`text("#bodies") === "3"`)
		b.awaitColors(spot{-5.7, 0, atRest}, spot{-5.85, 0.85, backdrop}, spot{6.8, 0.8, atRest}, spot{5, 1.2, backdrop},
			spot{0, -7, 0x8e99ab}, spot{0, -6.4, backdrop})
	})
	b.part("steps, plays, pauses and resets", func(b browser) {
		b.click("#step")
		b.await(`text("#steps") === "1" && text("#timings").includes("solver")`)
		b.click("#play")
		b.await(`Number(text("#steps")) > 3 && text("#play") === "Pause"`)
		b.click("#play")
		b.await(`text("#play") === "Play"`)
		b.click("#reset")
		b.await(`text("#steps") === "0"`)
	})
	b.part("pans and zooms", func(b browser) {
		b.drag(0, 5, 0, 8)
		b.awaitColors(spot{-5, 3, atRest}, spot{-5, 0, backdrop})
		left, top := b.at(-5, 3)
		b.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseWheel, left, top, func(p *input.DispatchMouseEventParams) { p.DeltaX, p.DeltaY = 1, -500 }))
		b.awaitColors(spot{-7.4, 3, atRest}, spot{-8, 3, backdrop}) // e times as large
		b.click("#fit")
	})
	b.part("pans and zooms by keyboard", func(b browser) {
		stride := 40 / (0.9 * b.box("#world").Width / 20) // m
		b.press(kb.ArrowLeft + kb.ArrowLeft + kb.ArrowDown)
		b.awaitColors(spot{-5 + 2*stride, stride, atRest}, spot{-5, 0, backdrop})
		b.press("f+++-")
		b.awaitColors(spot{-5 * 1.25 * 1.25, 1.3, atRest}, spot{-5, 0, backdrop})
		b.press("f")
	})
	b.part("zooms by a pinch, which neither pulls nor selects", func(b browser) {
		b.touch(input.DispatchTouchEventTypeTouchStart, -5)
		b.touch(input.DispatchTouchEventTypeTouchStart, -5, 5)
		b.touch(input.DispatchTouchEventTypeTouchMove, -8, 8)
		b.touch(input.DispatchTouchEventTypeTouchEnd)
		b.press("s")
		b.await(`text("#steps") === "1" && text("#kinetic") === "0 J" && text("#inspector") === ""`)
		b.awaitColors(spot{-8, 1.3, atRest}, spot{-5, 0, backdrop})
	})
	b.part("fits the camera again at a reset", func(b browser) {
		b.press("r")
		b.awaitColors(spot{-8, 1.3, backdrop}, spot{-5.5, 0, atRest})
	})
	b.part("colours by material, and draws force chains", func(b browser) {
		b.click("#colors label:nth-child(3)")
		b.awaitColors(spot{-5.5, 0, firstSwatch}, spot{0, 0, backdrop})
		b.click("#chains")
		b.awaitColors(spot{0, 0, 0xfff3d6})
		b.await(`all("#forces:not([hidden]) li").map(li => li.textContent).join() === "0.25 N,0.75 N,≥ 1.5 N"`)
		b.click("#chains")
	})
	b.part("inspects and drags a body, and plots its energy", func(b browser) {
		b.click("#play")
		b.mouse(chromedp.MousePressed, -5, 0)
		b.mouse(chromedp.MouseMoved, -3, 5)
		b.await(`/position-(2\.9|3)[\d.]*, (4\.9|5)/.test(text("#inspector"))`)
		b.mouse(chromedp.MouseReleased, -3, 5)
		b.await(`new Set([...all("#plot .kinetic")[0].points].map(p => p.y)).size > 1`)
		b.await(`[[".energy", " J"], [".time", " s"]].every(([axis, unit]) => all("#plot " + axis).filter(t => t.textContent.endsWith(unit)).length > 1)`)
	})
	b.part("keeps markup as text", func(b browser) {
		b.await(`["#title", "#inspector dd", "#materials"].every(s => text(s) === "` + name + `")`)
	})
	b.part("shows a saved file's error, and then the mended scene", func(b browser) {
		must(b.t, os.WriteFile(file, []byte("!no <b>such</b> key"), 0o600))
		b.await(`text("#problem:not([hidden])") === "no <b>such</b> key"`)
		must(b.t, os.WriteFile(file, []byte("mended"), 0o600))
		b.await(`text("#materials") === "mended" && document.getElementById("problem").hidden`)
	})
}

func TestClicks(t *testing.T) {
	s := writeScene(t, `
fields: [{type: gravitation, G: 1}]
bodies:
  - {name: sun, type: static, mass: 1000, shapes: [{type: circle, radius: 1.5}]}
  - {name: planet, position: [-7, 0], velocity: [0, 12], shapes: [{type: circle, radius: 0.5}]}
  - {name: moon, position: [-7, -4], velocity: [0, 12], shapes: [{type: circle, radius: 0.5}]}
`)
	host, _ := serve(t, 0, s)
	b, other := openPage(t, host), dial(t, host)
	reset := func(b browser) {
		b.press("r")
		b.await(`text("#steps") === "0" && text("#bodies") === "3"`)
	}
	untouched, err := s.Load()
	must(t, err)
	defer untouched.Sim().Close()
	for range 3 {
		must(t, untouched.Sim().Step(untouched.Dt()))
	}
	// stepsAsUntouched takes three steps with the button down on the planet, and moved up by some metres.
	stepsAsUntouched := func(b browser, moved float64) bool {
		b.mouse(chromedp.MousePressed, -7, 0)
		b.mouse(chromedp.MouseMoved, -7, moved)
		if moved > 1 {
			b.awaitSelected("planet") // so the drag has arrived
		}
		b.press("sss")
		b.await(`text("#steps") === "3"`)
		b.mouse(chromedp.MouseReleased, -7, moved)
		b.awaitSelected("planet")
		h := dial(b.t, host).until(func(header) bool { return true })
		return float64(h.Kinetic) == untouched.Sim().World().Totals().KineticEnergy()
	}

	b.part("a click, even a shaky one, leaves the run alone", func(b browser) {
		b.await(`text("#bodies") === "3"`)
		if !stepsAsUntouched(b, 0.1) {
			b.t.Error("the run changed")
		}
	})
	b.part("a drag pulls", func(b browser) {
		reset(b)
		if stepsAsUntouched(b, 5) {
			b.t.Error("the run did not change")
		}
	})
	b.part("a click picks from the frame on the screen", func(b browser) {
		reset(b)
		// This comes after any drawing that is already due.
		b.script(`requestAnimationFrame(() => { window.thaw = requestAnimationFrame; window.requestAnimationFrame = draw => { window.frozen = draw } })`)
		b.await(`Boolean(window.thaw)`)
		for range 20 { // the moon goes towards where the planet is shown
			other.send(`{"do":"step"}`)
		}
		other.until(func(h header) bool { return h.Step == 20 })
		b.await(`Boolean(window.frozen)`) // a later frame has come, and is not drawn
		b.clickAt(-7, -0.6)
		b.script(`window.requestAnimationFrame = thaw; frozen()`)
		b.awaitSelected("planet")
	})
	b.part("the selection survives a pan, from the background or a wall", func(b browser) {
		reset(b)
		b.clickAt(-7, -4)
		b.drag(5, 5, 5, 7)
		b.awaitColors(spot{0, 2, 0x8e99ab}) // a pan waits for the server to say what was pressed
		b.drag(0, 2, 0, 4)
		b.awaitColors(spot{0, 4, 0x8e99ab})
		b.press("s")
		b.await(`text("#steps") === "1"`)
		b.awaitSelected("moon")
		b.clickAt(8, 8)
		b.await(`text("#body:not([hidden])") === ""`)
	})
	b.part("keys inspect what is nearest the middle, and let go", func(b browser) {
		b.press("fi")
		b.awaitSelected("sun")
		b.press(kb.Escape)
		b.await(`text("#body:not([hidden])") === ""`)
		b.press(strings.Repeat(kb.ArrowLeft, 4) + "i")
		b.awaitSelected("planet")
	})
	b.part("the values are in view in a small window", func(b browser) {
		for _, size := range [][2]int64{{360, 560}, {760, 320}, {640, 360}} {
			b.do(chromedp.EmulateViewport(size[0], size[1]))
			b.await(fmt.Sprint(`innerWidth === `, size[0], ` && all("#inspector dd").every(dd => {
				const {x, y, width, height} = dd.getBoundingClientRect();
				return document.elementFromPoint(x + width - 1, y + height - 1) === dd;
			})`))
		}
	})
}

func TestLooksAndMemory(t *testing.T) {
	const bodies = `
materials: {ice: {}}
bodies:
  - shapes: [{type: circle, radius: 1, center: [-6, 5]}, {type: box, size: [2, 2], center: [-3, 5], material: ice}]
  - {type: static, shapes: [{type: box, size: [2, 2], center: [0, 5], material: ice}]}
  - {position: [-6, 0], shapes: [{type: circle, radius: 1}]}
  - {position: [4, 0], shapes: [{type: circle, radius: 1}]}
  - {position: [-6, 0], type: static, shapes: [{type: circle, radius: 3, sensor: true}]}
  - {position: [4, 0], disabled: true, shapes: [{type: box, size: [6, 6]}]}
`
	const dimSwatch, dimAtRest = 0x755b2e, 0x1b2a50
	s := writeScene(t, bodies)
	host, stop := serve(t, 0, s)
	b := openPage(t, host)
	restart := func(b browser, s Scene) {
		stop()
		b.await(`text("#problem").startsWith("Not connected")`)
		_, stop = serve(t, portOf(t, host), s)
		b.await(`text("#problem") === "" && all(":disabled").length === 0`)
	}

	b.part("sensors and disabled bodies are hollow, and hide nothing", func(b browser) {
		const tint = 0x212a20
		b.awaitColors(spot{-6.5, 0, atRest}, spot{3.5, 0, atRest}, spot{-8, 0, tint})
		b.awaitPicture(func(picture image.Image) string {
			seen := map[int]bool{}
			left, top := b.at(2, 2)
			for i := range 16 {
				seen[colorAt(picture, left+float64(i), top)] = true
			}
			if len(seen) != 2 || !seen[backdrop] {
				return fmt.Sprintf("the disabled box is not hatched: %v", seen)
			}
			return ""
		})
		b.await(`all("#kinds li").map(li => li.textContent).join() === "static,sensor,disabled"`)
	})
	b.part("each shape has the colour of its own material", func(b browser) {
		b.click("#colors label:nth-child(3)")
		b.awaitColors(spot{-6.5, 5, firstSwatch}, spot{-3, 5, secondSwatch}, spot{0, 5, secondSwatch})
	})
	b.part("the legend is dimmed with the bodies", func(b browser) {
		awaitLegend := func(selector string, inset float64, want int) {
			b.awaitColors(spot{-6.5, 5, want})
			b.awaitPicture(func(picture image.Image) string {
				key := b.box(selector)
				if got := colorAt(picture, key.X+inset, key.Y+key.Height/2); !alike(got, want) {
					return fmt.Sprintf("%s is %06x, not %06x", selector, got, want)
				}
				return ""
			})
		}
		b.click("#chains")
		b.click("#colors label:nth-child(1)")
		awaitLegend("#ramp", 1, dimAtRest)
		b.click("#colors label:nth-child(3)")
		awaitLegend("#materials li", 4, dimSwatch)
	})
	panned := spot{-6.5, 8, dimSwatch}
	b.part("a reload keeps the camera and the colours", func(b browser) {
		b.drag(0, -8, 0, -5)
		b.awaitColors(panned)
		b.do(chromedp.Reload())
		b.awaitColors(panned)
		b.await(`all(":checked").map(input => input.id || input.value).join() === "material,chains"`)
	})
	b.part("a save keeps the camera", func(b browser) {
		must(b.t, os.WriteFile(s.File, []byte(sceneHead+bodies+"  - {type: static}\n"), 0o600))
		b.await(`text("#bodies") === "7"`)
		b.awaitColors(panned)
	})
	b.part("controls are dead while the server is gone", func(b browser) {
		stop()
		b.await(`all("nav button:enabled, input:enabled").map(control => control.id).join() === "fit"`)
		b.await(`getComputedStyle(all("#play")[0]).opacity < 0.5`)
	})
	b.part("the same scene on the same port keeps the camera, and another fits it", func(b browser) {
		must(b.t, os.WriteFile(s.File, []byte(sceneHead+bodies), 0o600))
		restart(b, s)
		b.await(`text("#bodies") === "6"`)
		b.awaitColors(panned)
		restart(b, writeScene(t, bodies))
		b.awaitColors(spot{-6.5, 8, backdrop}, spot{-6.5, 5, dimSwatch})
	})
}
