package source

// A tree is a folder or an archive whose layout is known.
type tree struct {
	root   file
	layout layout
	listed labelTables // in place of the layout, if there are any
}

func (r *reader) newTree(root file, s *survey, rootName string) (*tree, error) {
	root.among = max(root.among, s.highest)
	t := &tree{root: root, layout: s.layout(rootName)}
	if s.highest < imageRank || r.LabelPattern != nil {
		return t, nil
	}
	if top := s.images[0]; root.alone && !top.several && top.first == rootName && top.all&(oneChar|hexCode) == 0 {
		t.layout.depth = max(t.layout.depth, 1) // An archive of one folder reads as that folder does.
	}
	var err error
	if r.LabelFile != "" || root.label == "" {
		t.listed, err = r.findLabelTables(t, s, rootName)
	}
	if t.layout.doubtful && root.label == "" && t.listed == nil {
		r.notice(root.name, `each upper folder is taken as one class, with all the folders in it; the label pattern '([^/]+)/[^/]+$' takes the lowest instead`)
	}
	return t, err
}

// label returns the class of a file, given by its path from the tree's root.
func (t *tree) label(path string) string {
	rank := rankOf(path)
	switch {
	case t.listed != nil:
		return t.listed.label(path)
	case t.root.label != "":
		return t.root.label
	case !t.layout.several && (rank == dataRank || rank == textRank): // The only folder is just where it lies.
		return ""
	}
	return composed(t.layout.label(parent(path)))
}

// readMember reads a file of a tree, given with its path from the tree's root.
func (r *reader) readMember(t *tree, f file) {
	f.label = t.label(f.path)
	f.path = join(t.root.path, localPath(f.path))
	f.nesting, f.among = t.root.nesting, t.root.among
	if isImageName(f.name) {
		f.label = r.labelOf(f)
		r.readNamedImage(f)
	} else {
		r.fail(f.name, r.readFile(f))
	}
}
