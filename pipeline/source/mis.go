package source

import (
	"github.com/glyphgram/glyphgram/internal/nist"
)

func (r *reader) readMIS(f file) error {
	entries, err := nist.NewReader(f.stream)
	if err != nil {
		return err
	}
	var classes []byte
	if name, c := r.findLabelFile(f, []string{stem(f.base()) + ".cls", stem(f.base()) + ".CLS"}); c != nil {
		if classes, err = readClasses(c, entries.Len()); err != nil {
			return labelFileError(name, err)
		}
	}
	names := newEntryNamer(f, "#")
	for i := 0; i < entries.Len() && !r.stopped; i++ {
		// Each row is coded against the one above, so even unwanted entries are decoded.
		img, err := entries.Next()
		if err != nil {
			return err
		}
		label := f.label
		if classes != nil {
			label = string(classes[i : i+1])
		}
		if r.take(label) {
			item := names.item(i+1, label)
			item.picture = decoded{img}
			r.emit(item)
		}
	}
	return nil
}

func readClasses(c content, count int) ([]byte, error) {
	stream, err := c.open()
	if err != nil {
		return nil, err
	}
	defer stream.Close()
	classes, err := nist.ReadClasses(stream)
	if err == nil && len(classes) != count {
		err = countMismatch(len(classes), count)
	}
	return classes, err
}
