package picture

import (
	"image"
	"math"
	"slices"
	"strconv"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/scree2d/scree/internal/format/frame"
	"github.com/scree2d/scree/spatial"
)

// Where text stands beside its anchor, as a share of its width.
const flushLeft, centred, flushRight = 0, 0.5, 1

func newFace(pixels int) (font.Face, error) {
	parsed, err := opentype.Parse(goregular.TTF)
	if err != nil {
		return nil, err
	}
	return opentype.NewFace(parsed, &opentype.FaceOptions{Size: float64(pixels), DPI: 72})
}

func (p *painter) textWidth(text string) int { return font.MeasureString(p.face, text).Ceil() }

func (p *painter) text(text string, x, baseline int, align float64) {
	x -= int(align * float64(p.textWidth(text)))
	drawer := font.Drawer{Dst: p.RGBA, Src: image.NewUniform(textInk.rgba()), Face: p.face, Dot: fixed.P(x, baseline)}
	drawer.DrawString(text)
}

// short returns a number to some digits, without an exponent where that is natural.
func short(v float64, digits int) string {
	v, _ = strconv.ParseFloat(strconv.FormatFloat(v, 'g', digits, 64), 64)
	return strconv.FormatFloat(v, 'g', -1, 64)
}

// legend writes the time and the key to the force chains above the stage, and the colours and the scale bar below.
func (p *painter) legend(f *frame.Frame) {
	em, right, middle := p.em, p.Rect.Dx()-p.em, p.stage.Max.Y+3*p.em/2
	p.text("t = "+short(f.Time, 4)+" s", em, 3*em/2, flushLeft)
	if p.style.Chains && p.view.Force > 0 {
		label := short(p.view.Force, 3) + " N"
		end := spatial.V(float64(right-p.textWidth(label)-2*em/3), 1.15*float64(em))
		p.text(label, right, 3*em/2, flushRight)
		p.line(end.Sub(spatial.V(float64(2*em), 0)), end, p.widestLink(f), chainInk, 1)
	}
	if p.style.Color == Material {
		p.materialKey(f, p.Rect.Dx()*7/10, middle)
	} else {
		p.colorBar(image.Rect(em, middle, em+min(16*em, p.Rect.Dx()/2), middle+2*em/3))
	}
	p.scaleBar(right, middle+em/3)
}

func (p *painter) colorBar(bar image.Rectangle) {
	for x := range bar.Dx() {
		p.rectangle(image.Rect(bar.Min.X+x, bar.Min.Y, bar.Min.X+x+1, bar.Max.Y), p.dim(ramp(float64(x)/float64(bar.Dx()-1))))
	}
	bottom, top := p.scale()
	baseline := bar.Max.Y + p.em*6/5
	p.text(p.style.Color.caption(), bar.Min.X, bar.Min.Y-p.em/2, flushLeft)
	p.text(short(bottom, 3), bar.Min.X, baseline, flushLeft)
	p.text(short(top, 3), bar.Max.X, baseline, flushRight)
	if bar.Dx() >= 12*p.em {
		p.text(short((bottom+top)/2, 3), (bar.Min.X+bar.Max.X)/2, baseline, centred)
	}
}

// materialKey names the materials of the dynamic bodies, in up to two rows.
func (p *painter) materialKey(f *frame.Frame, right, middle int) {
	x, y := p.em, middle-p.em/3
	for material, name := range f.Materials {
		if !slices.ContainsFunc(f.Bodies, func(b frame.Body) bool { return b.Material == material && b.Type == frame.Dynamic }) {
			continue
		}
		if letters := []rune(name); len(letters) > 20 {
			name = string(letters[:19]) + "…"
		}
		width := p.textWidth(name) + 5*p.em/2
		if x > p.em && x+width > right {
			if y > middle {
				p.text("…", x, y+p.em/3, flushLeft)
				return
			}
			x, y = p.em, y+3*p.em/2
		}
		p.disc(pixel(x+p.em/2, y), 0.45*float64(p.em), p.dim(swatch(material)))
		p.text(name, x+p.em*13/10, y+p.em/3, flushLeft)
		x += width
	}
}

// scaleBar draws a round length of up to a fifth of the picture.
func (p *painter) scaleBar(right, y int) {
	most := float64(p.Rect.Dx()) / 5 / p.zoom
	length := math.Pow10(int(math.Floor(math.Log10(most))))
	if 5*length <= most {
		length *= 5
	} else if 2*length <= most {
		length *= 2
	}
	label := short(length, 1) + " m"
	switch {
	case length >= 1e3:
		label = short(length/1e3, 1) + " km"
	case length < 0.9e-3:
		label = short(length*1e6, 1) + " µm"
	case length < 0.09:
		label = short(length*1e3, 1) + " mm"
	}
	left, thick := right-int(math.Round(length*p.zoom)), max(p.em/8, 2)
	p.rectangle(image.Rect(left, y-thick/2, right, y-thick/2+thick), textInk)
	for _, x := range []int{left, right - thick} {
		p.rectangle(image.Rect(x, y-p.em/3, x+thick, y+p.em/3), textInk)
	}
	p.text(label, (left+right)/2, y-p.em*5/6, centred)
}
