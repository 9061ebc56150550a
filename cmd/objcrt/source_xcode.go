package main

import (
	"bytes"
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"howett.net/plist"
)

// A project is a project.pbxproj: a table of objects that name each other by key.
type project struct {
	Objects map[string]*projectObject `plist:"objects"`
	Root    string                    `plist:"rootObject"`

	folder string
	paths  map[string]string // of each group and file
}

// A projectObject has the fields that matter of every kind of object.
type projectObject struct {
	Kind       string   `plist:"isa"`
	Name       string   `plist:"name"`
	Path       string   `plist:"path"`
	SourceTree string   `plist:"sourceTree"`
	Children   []string `plist:"children"`

	MainGroup string   `plist:"mainGroup"`
	Targets   []string `plist:"targets"`

	ProductType string   `plist:"productType"`
	Product     string   `plist:"productReference"`
	Phases      []string `plist:"buildPhases"`
	Folders     []string `plist:"fileSystemSynchronizedGroups"`
	Exceptions  []string `plist:"exceptions"`
	Target      string   `plist:"target"`
	Excluded    []string `plist:"membershipExceptions"`

	Files        []string          `plist:"files"`
	File         string            `plist:"fileRef"`
	FileSettings map[string]any    `plist:"settings"`
	FileFlags    map[string]string `plist:"additionalCompilerFlagsByRelativePath"`

	ConfigurationList string         `plist:"buildConfigurationList"`
	Configurations    []string       `plist:"buildConfigurations"`
	Settings          map[string]any `plist:"buildSettings"`
}

// object returns an empty object for a key that the project lacks.
func (p *project) object(key string) *projectObject {
	return cmp.Or(p.Objects[key], new(projectObject))
}

func (p *project) objects(keys []string) (all []*projectObject) {
	for _, key := range keys {
		all = append(all, p.object(key))
	}
	return all
}

func readProject(name string) (*project, error) {
	file := filepath.Join(name, "project.pbxproj")
	text, err := readSource(file)
	if err != nil {
		return nil, err
	}
	if bytes.Contains(text, []byte("\n<<<<<<< ")) {
		return nil, fmt.Errorf("%s: has the markers of a merge conflict", file)
	}
	if bytes.Count(text, []byte("("))+bytes.Count(text, []byte("{")) > maxProjectBrackets {
		return nil, fmt.Errorf("%s: has more than %d lists and tables", file, maxProjectBrackets)
	}
	p := &project{folder: filepath.Dir(filepath.Clean(name)), paths: map[string]string{}}
	if _, err := plist.Unmarshal(bytes.TrimPrefix(text, []byte("\uFEFF")), p); err != nil {
		return nil, fmt.Errorf("%s: cannot be read as an Xcode project: %w", file, err)
	}
	if p.Objects[p.Root] == nil {
		return nil, fmt.Errorf("%s: is empty, or is no Xcode project", file)
	}
	p.place(p.object(p.Root).MainGroup, p.folder)
	return p, nil
}

// maxProjectBrackets bounds the nesting, which the reader of property lists follows by recursion.
const maxProjectBrackets = 500_000

// place works out the path of a group or file, and of all below it.
func (p *project) place(key, parent string) {
	if _, placed := p.paths[key]; placed {
		return
	}
	o := p.object(key)
	switch o.SourceTree {
	case "SOURCE_ROOT":
		parent = p.folder
	case "<absolute>":
		parent = ""
	}
	p.paths[key] = filepath.Join(parent, o.Path)
	for _, child := range o.Children {
		p.place(child, p.paths[key])
	}
}

// setting returns the words of a build setting for Debug, which is what Xcode's Run builds.
func (p *project) setting(target *projectObject, name string) (words []string) {
	for _, owner := range []*projectObject{p.object(p.Root), target} {
		all := p.objects(p.object(owner.ConfigurationList).Configurations)
		if len(all) == 0 {
			continue
		}
		var own []string
		switch value := all[max(0, slices.IndexFunc(all, func(c *projectObject) bool { return c.Name == "Debug" }))].Settings[name].(type) {
		case string:
			own = strings.Fields(value)
		case []any:
			for _, item := range value {
				own = append(own, fmt.Sprint(item))
			}
		default:
			continue
		}
		if i := slices.Index(own, "$(inherited)"); i >= 0 {
			own = slices.Replace(own, i, i+1, words...)
		}
		words = own
	}
	return words
}

// choose returns the key of the target to run. Tests and libraries do not count as a choice.
func (p *project) choose(name, wanted string) (string, error) {
	var keys, names []string
	for _, key := range p.object(p.Root).Targets {
		t := p.object(key)
		if wanted != "" && t.Name == wanted {
			return key, nil
		}
		if kind := t.ProductType; strings.HasSuffix(kind, ".tool") || strings.HasSuffix(kind, ".application") {
			keys, names = append(keys, key), append(names, t.Name)
		}
	}
	switch {
	case wanted != "":
		return "", fmt.Errorf("%s has no target %q; it has: %s", name, wanted, strings.Join(names, ", "))
	case len(keys) > 1:
		return "", fmt.Errorf("%s has several targets; choose one with --target: %s", name, strings.Join(names, ", "))
	case len(keys) == 1:
		return keys[0], nil
	case len(p.object(p.Root).Targets) == 1:
		return p.object(p.Root).Targets[0], nil
	}
	return "", fmt.Errorf("%s has no app or command-line tool; choose a target with --target", name)
}

func (b *build) addProject(name, wanted string) error {
	p, err := readProject(name)
	if err != nil {
		return err
	}
	key, err := p.choose(name, wanted)
	if err != nil {
		return err
	}
	target := p.object(key)
	b.roots, b.options.Name, b.options.Macros = append(b.roots, p.folder), cmp.Or(target.Name, "main"), map[string]string{}
	for _, definition := range p.setting(target, "GCC_PREPROCESSOR_DEFINITIONS") {
		if macro, value, stated := strings.Cut(definition, "="); stated {
			b.options.Macros[macro] = value
		} else if !strings.HasPrefix(macro, "$") {
			b.options.Macros[macro] = "1"
		}
	}
	if err := b.addTarget(p, key, "", map[string]bool{}); err != nil {
		return err
	}
	if prefix := strings.Trim(strings.Join(p.setting(target, "GCC_PREFIX_HEADER"), " "), `"`); prefix != "" {
		if _, found := b.header(name, filepath.Base(prefix)); found {
			b.options.Prefix = filepath.Base(prefix)
		} else {
			b.notes = append(b.notes, "the prefix header "+prefix+" is not there, and is left out")
		}
	}
	return nil
}

// addTarget adds a target's Compile Sources, and then the project's own libraries that it links.
func (b *build) addTarget(p *project, key, library string, added map[string]bool) error {
	target := p.object(key)
	added[key] = true
	arc := slices.Equal(p.setting(target, "CLANG_ENABLE_OBJC_ARC"), []string{"YES"})
	add := func(name, flags string) error {
		if hasExtension(name, ".swift", ".cpp", ".cc", ".cxx", ".s") {
			b.notes = append(b.notes, name+": left out, since it is not Objective-C")
		}
		if !isCompiled(name) {
			return nil
		}
		name, _ = locate(name)
		return b.add(name, library, strings.Contains(flags, "-fno-objc-arc") || !arc && !slices.Contains(strings.Fields(flags), "-fobjc-arc"))
	}
	var products []string
	for _, phase := range p.objects(target.Phases) {
		for _, file := range p.objects(phase.Files) {
			flags, _ := file.FileSettings["COMPILER_FLAGS"].(string)
			if phase.Kind == "PBXFrameworksBuildPhase" {
				products = append(products, file.File)
			} else if phase.Kind == "PBXSourcesBuildPhase" {
				if err := add(p.paths[file.File], flags); err != nil {
					return err
				}
			}
		}
	}
	for _, folder := range target.Folders {
		if err := b.addSynchronized(p, key, folder, add); err != nil {
			return err
		}
	}
	for _, product := range products {
		for _, other := range p.object(p.Root).Targets {
			linked := p.object(other)
			if linked.Product != product || added[other] {
				continue
			}
			into := linked.Name
			if strings.HasSuffix(linked.ProductType, ".static") || slices.Contains(p.setting(linked, "MACH_O_TYPE"), "staticlib") {
				into = library
			}
			if err := b.addTarget(p, other, into, added); err != nil {
				return err
			}
		}
	}
	return nil
}

// addSynchronized adds a folder whose files Xcode 16 does not list.
func (b *build) addSynchronized(p *project, target, folder string, add func(name, flags string) error) error {
	exceptions := new(projectObject)
	for _, e := range p.objects(p.object(folder).Exceptions) {
		if e.Target == target {
			exceptions = e
		}
	}
	root, _ := locate(p.paths[folder])
	var order []string
	for _, name := range filesBelow(root) {
		relative, _ := filepath.Rel(root, name) // it is below the folder
		if relative = filepath.ToSlash(relative); slices.Contains(exceptions.Excluded, relative) {
			continue
		}
		if err := add(name, exceptions.FileFlags[relative]); err != nil {
			return err
		} else if isCompiled(name) {
			order = append(order, relative)
		}
	}
	b.notes = append(b.notes, fmt.Sprintf("the project gives no order for %s, so its files are linked in the order of their names: %s", root, strings.Join(order, ", ")))
	return nil
}
