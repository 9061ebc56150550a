package main

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/objc/objc/source"
)

// A build is the source files of a command line, in link order.
type build struct {
	files   []source.File
	options source.Options
	notes   []string

	folders []string // of the files: a header may be in any
	roots   []string // folders that were given: a header may be anywhere below
	below   []string // what those hold, once a header has been looked for
}

// maxSourceFile is far above any file that a person wrote.
const maxSourceFile = 64 << 20

func hasExtension(name string, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(filepath.Ext(filepath.Clean(name))))
}

func isCompiled(name string) bool { return hasExtension(name, ".m", ".mm", ".c") }
func isProject(name string) bool  { return hasExtension(name, ".xcodeproj") }
func isHeader(name string) bool {
	return hasExtension(name, ".h", ".pch", ".inc", ".i", ".def", ".hpp")
}
func isSource(name string) bool { return isCompiled(name) || isProject(name) || isHeader(name) }

func holdsNoSource(folder string) bool { return !slices.ContainsFunc(filesBelow(folder), isCompiled) }

// filesBelow lists a folder and its subfolders by name. A project counts as a
// file, and what is hidden or built is left out.
func filesBelow(folder string) (all []string) {
	folder += string(filepath.Separator)                                                 // which follows a link
	_ = filepath.WalkDir(folder, func(name string, entry fs.DirEntry, err error) error { // what cannot be listed holds nothing
		switch {
		case err != nil || name == folder:
		case strings.HasPrefix(entry.Name(), ".") || entry.Name() == "DerivedData" || entry.Name() == "__MACOSX":
			if entry.IsDir() {
				return filepath.SkipDir
			}
		case isProject(name):
			all = append(all, name)
			return filepath.SkipDir
		case !entry.IsDir():
			all = append(all, name)
		}
		return nil
	})
	return all
}

// locate finds a path as a Mac does, whatever the case of its letters.
func locate(name string) (string, bool) {
	name = filepath.Clean(name)
	if _, err := os.Stat(name); err == nil {
		return name, true
	}
	if parent := filepath.Dir(name); parent != name {
		parent, _ = locate(parent)
		entries, _ := os.ReadDir(parent)
		for _, entry := range entries {
			if strings.EqualFold(entry.Name(), filepath.Base(name)) {
				return filepath.Join(parent, entry.Name()), true
			}
		}
	}
	return name, false
}

func readSource(name string) ([]byte, error) {
	info, err := os.Stat(name)
	if err == nil && (!info.Mode().IsRegular() || info.Size() > maxSourceFile) {
		return nil, fmt.Errorf("%s: is not a plain file of at most %d MB", name, maxSourceFile>>20)
	}
	text, err := os.ReadFile(name)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, cause(err))
	}
	return text, nil
}

func gather(o *options) (*build, error) {
	b := &build{options: source.Options{Merge: o.merge}}
	b.options.Header = b.header
	for _, library := range o.libraries {
		name, list, ok := strings.Cut(library, "=")
		if !ok || name == "" || list == "" {
			return nil, fmt.Errorf("--library %s: expected a name, = and files, as in Kit=a.m,b.m", library)
		}
		if err := b.addAll(o, name, strings.Split(list, ",")); err != nil {
			return nil, err
		}
	}
	if err := b.addAll(o, "", o.files); err != nil {
		return nil, err
	}
	if o.target != "" && b.options.Name == "" {
		return nil, fmt.Errorf("--target is for an Xcode project, and there is none in %s", strings.Join(o.files, ", "))
	}
	for i := range b.files {
		b.files[i].NoARC = b.files[i].NoARC || o.noARC
	}
	return b, nil
}

func (b *build) addAll(o *options, library string, names []string) error {
	for _, name := range names {
		info, err := os.Stat(name)
		switch {
		case err != nil:
			err = fmt.Errorf("%s: %w", name, cause(err))
		case isProject(name):
			err = b.addProject(name, o.target)
		case info.IsDir():
			err = b.addFolder(name, library, o.target)
		case isSource(name):
			err = b.add(name, library, false)
		default:
			err = fmt.Errorf("%s: is not Objective-C source: expected a .m, .c or .h file, a folder or an .xcodeproj", name)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// add adds a file, unless it is there already, as when a library names one of a folder's.
func (b *build) add(name, library string, noARC bool) error {
	name = filepath.Clean(name)
	if i := slices.IndexFunc(b.files, func(f source.File) bool { return f.Name == filepath.ToSlash(name) }); i >= 0 {
		b.files[i].NoARC = b.files[i].NoARC || noARC
		return nil
	}
	text, err := readSource(name)
	b.files = append(b.files, source.File{Name: filepath.ToSlash(name), Text: text, Library: library, NoARC: noARC})
	if folder := filepath.Dir(name); !slices.Contains(b.folders, folder) {
		b.folders = append(b.folders, folder)
	}
	return err
}

func (b *build) addFolder(folder, library, target string) error {
	all := filesBelow(folder)
	projects := slices.DeleteFunc(slices.Clone(all), func(name string) bool { return !isProject(name) || filepath.Base(name) == "Pods.xcodeproj" })
	if own := slices.DeleteFunc(slices.Clone(projects), func(name string) bool { return filepath.Dir(name) != filepath.Clean(folder) }); len(own) > 0 {
		projects = own
	}
	switch {
	case library != "":
	case len(projects) == 1:
		return b.addProject(projects[0], target)
	case len(projects) > 1:
		return fmt.Errorf("%s has several projects; give one of them: %s", folder, firstFew(projects))
	}
	var order []string
	for _, name := range all {
		if hasExtension(name, ".pch") && b.options.Prefix == "" {
			b.options.Prefix = filepath.Base(name)
		} else if isCompiled(name) {
			if err := b.add(name, library, false); err != nil {
				return err
			}
			relative, _ := filepath.Rel(folder, name) // it is below the folder
			order = append(order, relative)
		}
	}
	if order == nil {
		return fmt.Errorf("%s: holds no .m file and no Xcode project", folder)
	}
	b.roots = append(b.roots, folder)
	b.notes = append(b.notes, fmt.Sprintf("%s has no Xcode project, so its files are linked in the order of their names: %s", folder, strings.Join(order, ", ")))
	return nil
}

// header reads a header for the compiler. It reads source only, so a program
// cannot have the lines of another file quoted in an error.
func (b *build) header(importer, name string) (source.File, bool) {
	if !isHeader(name) && !isCompiled(name) {
		return source.File{}, false
	}
	read := func(name string) (source.File, bool) {
		text, err := readSource(name)
		return source.File{Name: filepath.ToSlash(name), Text: text}, err == nil
	}
	if found, ok := locate(filepath.Join(filepath.Dir(importer), name)); ok {
		return read(found)
	}
	if b.below == nil {
		for _, root := range b.roots {
			b.below = append(b.below, filesBelow(root)...)
		}
	}
	// Of several with the name, one beside a file of the build is the likeliest.
	var anywhere string
	for _, found := range b.below {
		if !strings.EqualFold(filepath.Base(found), filepath.Base(name)) {
			continue
		} else if slices.Contains(b.folders, filepath.Dir(found)) {
			return read(found)
		} else if anywhere == "" {
			anywhere = found
		}
	}
	for _, folder := range b.folders {
		if found, ok := locate(filepath.Join(folder, name)); ok {
			return read(found)
		}
	}
	return read(anywhere)
}
