package source

import (
	"errors"
	"io"
	"iter"
	"path"
	"strings"
)

// A member is an entry of an archive. A file has either content or a stream.
type member struct {
	path    string
	size    int64
	link    bool
	folder  bool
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

// readArchive goes through an archive's members twice: to learn where its classes
// and label files are, and then to read them.
func (r *reader) readArchive(f file, members iter.Seq2[member, error]) error {
	if f.nesting++; f.nesting > MaxNesting {
		return errNesting
	}
	allowance := r.allowance
	s, err := r.surveyArchive(members)
	if r.allowance = allowance; err != nil {
		return err
	}
	if f.alone {
		f.path = ""
	}
	t := &tree{root: f, place: stem(f.name), survey: s}
	t.layout = r.findLayout(t)
	if f.alone && t.layout.only == t.place && !isOneCharacter(t.place) {
		t.layout = layout{} // An archive of one folder reads as that folder does.
	}
	if err := r.settle(t); err != nil {
		return err
	}
	r.findingPages(func() { err = r.readMembers(t, members) })
	return err
}

func (r *reader) readMembers(t *tree, members iter.Seq2[member, error]) error {
	for m, err := range members {
		if err != nil || r.stopped {
			return err
		}
		name := t.root.name + "/" + m.path
		if m.folder {
			continue
		} else if isMemberClutter(m.path) || m.link && !isImageName(m.path) {
			r.skip(name)
		} else if err := r.admit(m); err != nil {
			r.fail(name, err)
		} else {
			r.readMember(t, file{name: name, path: m.path, content: m.content, stream: m.stream, beside: func(name string) (content, bool) {
				c := t.others[path.Join(parent(m.path), name)]
				return c, c != nil
			}})
		}
	}
	return nil
}

func (r *reader) surveyArchive(members iter.Seq2[member, error]) (survey, error) {
	s := newSurvey()
	for m, err := range members {
		if err != nil || m.link || isMemberClutter(m.path) { // The second pass reports the error.
			continue
		}
		if m.folder {
			s.addFolder(m.path, noFile)
			continue
		}
		if m.content == nil && (isLabelFileName(m.path) || isTableName(m.path) && m.size <= maxLabelTableBytes) {
			if m.content, err = r.spool.keep(m.stream); err != nil {
				return s, err
			}
		}
		r.note(&s, m.path, m.content)
	}
	return s, nil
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
