package pdf

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/model"
	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/types"

	"github.com/glyphgram/glyphgram/internal/imagefile"
)

// A scan is an image, and the state in which a page draws it.
type scan struct {
	image types.StreamDict
	graphics
}

// graphics is the part of PDF's graphics state that tells where things show, and whether.
type graphics struct {
	transform                matrix
	clip                     box
	white, clear, hiddenText bool // of the paint that fills
}

// A painter follows a page's instructions, and notes what stays in sight.
type painter struct {
	*document
	paper          box
	scan           scan // the last image
	images         int
	text, drawings bool
}

func (d *document) findScan(page types.Dict) (scan, error) {
	p := painter{document: d, paper: boxOf(d.numbers(page["MediaBox"])).intersect(boxOf(d.numbers(page["CropBox"])))}
	contents := d.array(page["Contents"])
	if contents == nil {
		contents = types.Array{page["Contents"]}
	}
	if err := p.paint(contents, d.dict(page["Resources"]), graphics{transform: identity, clip: p.paper}, 0); err != nil {
		return scan{}, err
	}
	switch {
	case p.text && p.scan.cover(p.paper) < maxFigureCover:
		return scan{}, mustRender(imagefile.ErrTypeset)
	case p.text:
		return scan{}, notAScan("it has text")
	case p.drawings:
		return scan{}, notAScan("it has drawings")
	case slices.ContainsFunc(d.array(page["Annots"]), d.isWriting):
		return scan{}, notAScan("notes or fields are written over it")
	case p.images == 0:
		return scan{}, errors.New("the page is empty")
	case p.images > 1:
		return scan{}, notAScan(fmt.Sprintf("it is made of %d images", p.images))
	}
	return p.scan, nil
}

// isWriting reports whether an annotation adds writing, which the image lacks.
func (d *document) isWriting(annotation types.Object) bool {
	a := d.dict(annotation)
	if d.name(a["Subtype"]) != "Widget" {
		return slices.Contains([]string{"FreeText", "Ink"}, d.name(a["Subtype"]))
	}
	for _, field := range []types.Dict{a, d.dict(a["Parent"])} {
		text, _ := d.DereferenceText(field["V"])
		if tick := d.name(field["V"]); text != "" || tick != "" && tick != "Off" {
			return true
		}
	}
	return false
}

// instructions joins the streams of a page or a form.
func (p *painter) instructions(contents types.Array) (string, error) {
	const costOfAStream = 256
	var text strings.Builder
	for _, content := range contents {
		var data []byte
		var err error
		if s, ok := p.resolve(content).(types.StreamDict); ok && p.contentLeft > 0 {
			data, err = p.stream(s).bytes(maxContentBytes)
		} else if content != nil && !ok {
			err = errors.New("the page's contents are missing")
		}
		if err != nil {
			p.contentLeft -= maxContentBytes / maxContentRatio
			return "", err
		}
		if p.contentLeft -= int64(costOfAStream + len(data)); p.contentLeft < 0 || text.Len()+len(data) > maxContentBytes {
			return "", notAScan("it has more instructions than the limit")
		}
		text.Write(append(data, '\n'))
	}
	return text.String(), nil
}

func (p *painter) paint(contents types.Array, resources types.Dict, g graphics, depth int) error {
	if depth > maxDepth {
		return notAScan("its forms are nested past the limit")
	}
	text, err := p.instructions(contents)
	var saved []graphics
	path := nowhere
	for err == nil && text != "" {
		var in instruction
		if in, err = nextInstruction(&text); err != nil {
			break
		}
		switch n := in.numbers; in.operator {
		case "q":
			if saved = append(saved, g); len(saved) > maxSavedStates {
				return notAScan("it saves more states than the limit")
			}
		case "Q":
			if last := len(saved) - 1; last >= 0 {
				g, saved = saved[last], saved[:last]
			}
		case "cm":
			g.transform = matrixOf(n).then(g.transform)
		case "re":
			if len(n) == 4 {
				path = path.union(g.transform.box(box{n[0], n[1], n[0] + n[2], n[1] + n[3]}))
			}
		case "m":
			path = everywhere // only rectangles are followed
		case "W", "W*":
			g.clip = g.clip.intersect(path)
		case "n":
			path = nowhere
		case "g", "rg", "k", "sc", "scn":
			g.white = len(n) == 4 && slices.Max(n) == 0 || len(n)%2 == 1 && slices.Min(n) == 1
		case "gs":
			if alpha := p.dict(p.dict(resources["ExtGState"])[in.name])["ca"]; alpha != nil {
				g.clear = p.number(alpha, 1) == 0
			}
		case "Tr":
			const invisible, onlyClips = 3, 7
			g.hiddenText = len(n) == 1 && (n[0] == invisible || n[0] == onlyClips)
		case "Tj", "TJ", "'", `"`:
			p.text = p.text || !g.hiddenText && p.fills(g)
		case "f", "F", "f*":
			p.drawings, path = p.drawings || p.fills(g), nowhere
		case "S", "s", "B", "B*", "b", "b*", "sh":
			p.drawings, path = true, nowhere
		case "BI":
			return notAScan("it has an inline image")
		case "Do":
			err = p.draw(p.dict(resources["XObject"])[in.name], resources, g, depth)
		}
	}
	return err
}

// maxSavedStates is far more than the 28 that viewers have to allow.
const maxSavedStates = 1024

// fills reports whether paint shows. White does not on blank paper.
func (p *painter) fills(g graphics) bool { return !g.clear && (!g.white || p.images > 0) }

const (
	// minHidingCover is the share of a page from which an image counts as hiding all
	// that was drawn before it, as it does the text of some OCR programs.
	minHidingCover = 0.98
	// maxFigureCover tells a figure in a text from a scan with text on it.
	maxFigureCover = 0.6
)

// cover returns the share of the paper that an image drawn now would cover.
func (g graphics) cover(paper box) float64 {
	return g.transform.box(unitSquare).intersect(g.clip).area() / paper.area()
}

func (p *painter) draw(object types.Object, resources types.Dict, g graphics, depth int) error {
	s, ok := p.resolve(object).(types.StreamDict)
	if !ok {
		return errors.New("the page's image is missing or damaged")
	}
	if p.name(s.Dict["Subtype"]) == "Form" {
		g.transform = matrixOf(p.numbers(s.Dict["Matrix"])).then(g.transform)
		if bounds := boxOf(p.numbers(s.Dict["BBox"])); bounds != everywhere {
			g.clip = g.clip.intersect(g.transform.box(bounds))
		}
		if own := p.dict(s.Dict["Resources"]); own != nil {
			resources = own
		}
		return p.paint(types.Array{object}, resources, g, depth+1)
	}
	opaque := !p.isTrue(s.Dict["ImageMask"]) && s.Dict["Mask"] == nil && s.Dict["SMask"] == nil && p.images == 0
	if opaque && g.cover(p.paper) >= minHidingCover {
		p.text, p.drawings = false, false
	}
	p.scan, p.images = scan{s, g}, p.images+1
	return nil
}

// An instruction is an operator, with the numbers and the last name before it.
type instruction struct {
	operator, name string
	numbers        []float64
}

// nextInstruction takes an instruction from text. Its operator is "" at the end.
func nextInstruction(text *string) (in instruction, err error) {
	const ignored, delimiters = " \t\r\n\f\x00[]{}>)", "/(<%"
	for in.operator == "" && err == nil {
		if *text = strings.TrimLeft(*text, ignored); *text == "" {
			break
		}
		switch rest := *text; {
		case strings.HasPrefix(rest, "<<"):
			*text = rest[2:]
		case rest[0] == '<':
			_, *text, _ = strings.Cut(rest, ">")
		case rest[0] == '%':
			*text = rest[indexOrEnd(rest, "\r\n"):]
		case rest[0] == '/' || rest[0] == '(':
			var operand types.Object
			if operand, err = model.ParseObject(context.Background(), text, 0); err != nil {
				err = errors.New("the page's contents are damaged")
			}
			name, _ := operand.(types.Name)
			in.name = string(name)
		default:
			word := rest[:indexOrEnd(rest, ignored+delimiters)]
			if *text = rest[len(word):]; !strings.ContainsAny(word[:1], "+-.0123456789") {
				in.operator = word
			} else if len(in.numbers) < len(matrix{}) { // no operator that matters takes more
				n, _ := strconv.ParseFloat(word, 64)
				in.numbers = append(in.numbers, n)
			}
		}
	}
	return in, err
}

func indexOrEnd(text, characters string) int {
	if i := strings.IndexAny(text, characters); i >= 0 {
		return i
	}
	return len(text)
}
