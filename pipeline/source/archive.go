package source

import (
	"errors"
	"io"
	"iter"
	"path"
	"strings"
)

// maxLabelFiles bounds the label files that are remembered for an archive. All of SD19 has 14,000.
const maxLabelFiles = 100_000

// A member is a file in an archive, with either content or a stream.
type member struct {
	path    string
	size    int64
	link    bool
	content content
	stream  io.Reader
}

// isMemberClutter is [isClutter] for a path in an archive.
func isMemberClutter(name string) bool {
	for folder := range strings.SplitSeq(parent(name), "/") {
		if folder != ".." && isLitter(folder) {
			return true
		}
	}
	return isClutter(path.Base(name))
}

// cleanMemberPath undoes the ways in which archivers spell one path.
func cleanMemberPath(name string) string {
	return path.Clean("/" + toSlash(name))[1:]
}

// readArchive goes through an archive's members twice: in any order, to learn
// where its classes and label files are, and then to read them.
func (r *reader) readArchive(f file, anyOrder, inOrder iter.Seq2[member, error]) error {
	if f.nesting++; f.nesting > MaxNesting {
		return errNesting
	}
	var s survey
	labelFiles := map[string]content{}
	allowance := r.allowance
	for m, err := range anyOrder {
		if err != nil || m.link || isMemberClutter(m.path) { // The second pass reports the error.
			continue
		}
		s.add(parent(m.path), rankOf(m.path))
		isLabels := isLabelFileName(m.path) && len(labelFiles) < maxLabelFiles
		isTable := s.wantsTable(m.path) && (m.content != nil || m.size <= maxLabelTableBytes)
		if m.content == nil && (isLabels || isTable) {
			if m.content, err = r.spool.keep(m.stream); err != nil {
				return err
			}
		}
		if isLabels {
			labelFiles[m.path] = m.content
		} else if isTable {
			s.addTable(m.path, m.content)
		}
	}
	r.allowance = allowance

	if f.alone {
		f.path = ""
	}
	t, err := r.newTree(f, &s, stem(f.name))
	if err != nil {
		return err
	}
	for m, err := range inOrder {
		if err != nil || r.stopped {
			return err
		}
		name := f.name + "/" + m.path
		if isMemberClutter(m.path) || m.link && !isImageName(m.path) {
			r.skip(name)
		} else if err := r.admit(m); err != nil {
			r.fail(name, err)
		} else {
			r.readMember(t, file{name: name, path: m.path, content: m.content, stream: m.stream, beside: func(name string) (content, bool) {
				c, ok := labelFiles[path.Join(parent(m.path), name)]
				return c, ok
			}})
		}
	}
	return nil
}

// admit holds the size that a member declares against the limits. What comes
// from a stream is counted as it is unpacked instead.
func (r *reader) admit(m member) error {
	switch {
	case m.link:
		return errors.New("links within an archive are not followed: unpack it first")
	case m.size > MaxImageBytes && isImageName(m.path) && extension(m.path) != ".pdf":
		return errImageBytes
	case m.content != nil:
		return r.allowance.spend(m.size)
	}
	return nil
}
