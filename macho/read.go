package macho

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/objc/objc/macho/internal/metadata"
)

const bitcodeAlone = "LLVM bitcode alone, as link-time optimization leaves it"

// A unitReader turns sources into units: one for a binary or an object file, and
// one for each member of a static library.
type unitReader struct {
	budget    metadata.Budget
	selectors *interner
	objects   int
	units     []*unit
	program   *Program
}

func readSources(sources []*source, arch string, program *Program, selectors *interner) ([]*unit, error) {
	if arch == "" {
		arch = commonArch(sources)
	}
	labelSources(sources)
	r := &unitReader{budget: metadata.Budget{Definitions: maxDefinitions, Members: maxMembers}, program: program, selectors: selectors}
	for _, s := range sources {
		slice, err := s.choose(arch)
		if err == nil {
			err = s.withSlice(slice, func(in *bufio.Reader, onDisk *io.SectionReader) error { return r.readSlice(s, slice, in, onDisk) })
		}
		if err != nil {
			return nil, s.fail(err)
		}
	}
	return r.units, checkOneProcess(r.units)
}

// labelSources names each after its file. Namesakes keep their folders, bar those
// that all of them start with, so a name stays the same wherever the app is.
func labelSources(sources []*source) {
	shared := map[string]string{} // from a file name to those folders, with a last slash
	for _, s := range sources {
		dir, file := path.Split(filepath.ToSlash(s.path()))
		if other, seen := shared[file]; seen {
			for !strings.HasPrefix(other, dir) {
				dir, _ = path.Split(dir[:len(dir)-1])
			}
		}
		shared[file] = dir
	}
	for _, s := range sources {
		name := filepath.ToSlash(s.path())
		s.label = strings.TrimPrefix(name, shared[path.Base(name)])
	}
}

func (r *unitReader) readSlice(s *source, slice metadata.Slice, in *bufio.Reader, onDisk *io.SectionReader) (err error) {
	whole := unit{source: s, name: s.label, arch: slice.Arch}
	head, _ := in.Peek(metadata.HeadSize) // the next read meets any error again
	switch {
	case metadata.IsArchive(head):
		err = r.readMembers(whole, metadata.OpenArchive(in, slice.Size))
	case metadata.IsBitcode(head):
		err = notMachO(head)
	case onDisk != nil:
		err = r.add(whole, metadata.OnDisk(onDisk))
	default:
		data := make([]byte, slice.Size)
		if _, err = io.ReadFull(in, data); err == nil {
			err = r.add(whole, metadata.InMemory(data))
		}
	}
	if onDisk == nil {
		// A zip's checksum is verified at the entry's end. Its verdict explains any
		// other fault.
		if _, damage := io.Copy(io.Discard, in); damage != nil {
			return damage
		}
	}
	return err
}

func (r *unitReader) add(u unit, input metadata.Input) (err error) {
	u.File, err = metadata.Parse(input, &r.budget, r.selectors.add)
	switch {
	case errors.Is(err, metadata.ErrDefinitions):
		return fmt.Errorf("%w: the limit is %d in all", err, maxDefinitions)
	case errors.Is(err, metadata.ErrMembers):
		return fmt.Errorf("%w: the limit is %d in all", err, maxMembers)
	case err != nil:
		return err
	case u.member && !u.Object:
		return errors.New("malformed: it is a linked binary, not an object file")
	}
	r.units = append(r.units, &u)
	return nil
}

func (r *unitReader) readMembers(library unit, archive *metadata.Archive) error {
	before, skippedBefore, names := len(r.units), len(r.program.Skipped), map[string]int{}
	for {
		name, data, err := archive.Next()
		if err == io.EOF {
			break
		} else if err != nil {
			return err
		}
		if r.objects++; r.objects > maxObjects {
			return fmt.Errorf("too many members: the limit is %d in all", maxObjects)
		}
		if names[name]++; names[name] > 1 { // files of one name, from different folders
			name = fmt.Sprintf("%s[%d]", name, names[name])
		}
		u := library
		u.name, u.member = library.name+"("+name+")", true
		if err := r.readMember(u, name, data); err != nil {
			return fileError(library.source.path()+"("+name+")", err)
		}
	}
	if len(r.units) > before {
		return nil
	}
	if skipped := r.program.Skipped[skippedBefore:]; len(skipped) > 0 && !slices.ContainsFunc(skipped, func(s Skip) bool { return s.Unreadable }) {
		return fmt.Errorf("an archive with no Mach-O object file for %s", library.arch)
	}
	library.File = &metadata.File{Object: true} // it is still one of the program's libraries
	r.units = append(r.units, &library)
	return nil
}

// readMember skips what the linker would ignore, and what only it can compile.
func (r *unitReader) readMember(u unit, name string, data []byte) error {
	skip := Skip{Name: u.name, Reason: "not an object file, so the linker ignores it"}
	all, err := metadata.Slices(data, int64(len(data)))
	if err != nil && !errors.Is(err, metadata.ErrNotMachO) {
		return err
	}
	for _, slice := range all {
		if slice.Arch == u.arch {
			if data = data[slice.Offset:][:slice.Size]; metadata.IsBitcode(data) {
				break
			}
			return r.add(u, metadata.InMemory(data))
		} else if slice.Arch != "" {
			skip.Reason = "built for " + slice.Arch + ", so the linker ignores it"
		}
	}
	if metadata.IsBitcode(data) {
		skip.Reason, skip.Unreadable = bitcodeAlone, true
	}
	skip.Path = u.source.path() + "(" + name + ")"
	r.program.Skipped = append(r.program.Skipped, skip)
	return nil
}

// checkOneProcess refuses builds that cannot meet, since every clash between
// them would be false.
func checkOneProcess(units []*unit) error {
	refuse := func(u, other *unit, its, others string) error {
		return u.source.failf("built for %s, and %s for %s: they never share a process", its, other.source.path(), others)
	}
	var first, previous *unit
	byInstallName := map[string]*unit{}
	for _, u := range units {
		// Plain C is often built carelessly, and has no clashes. Of a library's
		// other members, the first counts.
		if u.Platform == "" || len(u.Classes)+len(u.Categories) == 0 || previous != nil && previous.source == u.source {
			continue
		}
		if previous = u; first == nil {
			first = u
		}
		if family(u.Platform) != family(first.Platform) {
			return refuse(u, first, u.Platform, first.Platform)
		}
		if twin := byInstallName[u.InstallName]; twin != nil && u.InstallName != "" && (twin.arch != u.arch || twin.Platform != u.Platform) {
			return refuse(u, twin, u.Platform+" on "+u.arch, twin.Platform+" on "+twin.arch)
		}
		byInstallName[u.InstallName] = u
	}
	return nil
}
