package main

import (
	"errors"
	"fmt"
	"iter"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/objc/objc/internal/spell"
	"github.com/spf13/pflag"
)

type command struct {
	run   func(*app, *options) (report, error) // nil for the command run, which is no report
	flags []string                             // besides those of every report
}

var (
	sourceFlags = []string{"target", "no-arc", "merge", "library"}
	binaryFlags = []string{"arch", "platform"}
	reportFlags = slices.Concat(sourceFlags, binaryFlags, []string{"json"})
)

var commands = map[string]command{
	"load-order": {loadOrder, nil},
	"conflicts":  {conflicts, []string{"accept", "between-only"}},
	"classes":    {classes, []string{"class", "methods"}},
	"why":        {why, nil},
	"graph":      {graph, []string{"class", "storage", "mermaid"}},
	"page":       {page, nil},
	"run":        {nil, append([]string{"trace"}, sourceFlags...)},
}

// options are a command line.
type options struct {
	command command
	files   []string
	method  method
	flags   []string // the names of those that were given

	target                 string
	libraries, programArgs []string
	noARC, merge, trace    bool

	arch, platform, storage                            string
	accept, classes                                    []string
	json, betweenOnly, methods, mermaid, help, version bool
}

// A method is what "why" is asked about.
type method struct {
	class, selector string
	meta            bool
}

// A category's name is allowed and ignored, so that any report's text can be pasted.
var methodPattern = regexp.MustCompile(`^([-+])\[(.+?)(?:\(.*\))? +(\S+)\]$`)

func (o *options) flagSet() *pflag.FlagSet {
	flags := pflag.NewFlagSet("objcrt", pflag.ContinueOnError)
	flags.SortFlags = false
	flags.StringVar(&o.arch, "arch", "", "read this `ARCH`: arm64, arm64e, x86_64 or x86_64h\n(default: the first of those that the files have)")
	flags.StringVar(&o.platform, "platform", "", "read the build for this `PLATFORM`, such as ios, ios-simulator,\nmacos or tvos (default: ios, where there is a choice)")
	flags.BoolVar(&o.json, "json", false, "print the report as JSON")
	flags.StringArrayVar(&o.accept, "accept", nil, "conflicts: leave out what `FILE`, a saved report, lists")
	flags.BoolVar(&o.betweenOnly, "between-only", false, "conflicts: fail only on clashes between two images or\nlibraries, not on duplicates inside one")
	flags.StringArrayVar(&o.classes, "class", nil, "classes, graph: only the class `NAME`; can be repeated")
	flags.BoolVar(&o.methods, "methods", false, "classes: list the methods too")
	flags.StringVar(&o.storage, "storage", "", "graph: the ro, rw, rwe and lists of the class `NAME`,\nor of its metaclass with +NAME")
	flags.BoolVar(&o.mermaid, "mermaid", false, "graph: write Mermaid and not Graphviz")
	flags.StringVar(&o.target, "target", "", "source: build the Xcode project's target `NAME`")
	flags.BoolVar(&o.noARC, "no-arc", false, "source: count references by hand")
	flags.BoolVar(&o.merge, "merge", false, "source: merge categories into their classes, as ld64 does")
	flags.StringArrayVar(&o.libraries, "library", nil, "source: link a library of its own, given as `NAME=FILE,...`;\ncan be repeated, in link order")
	flags.BoolVar(&o.trace, "trace", false, "run: mix the runtime's events with the output")
	flags.BoolVarP(&o.help, "help", "h", false, "print this help")
	flags.BoolVar(&o.version, "version", false, "print the version")
	return flags
}

func parseArgs(args []string) (*options, error) {
	// "-[Store save]" would be taken for flags, so it is set aside first.
	var methods, rest []string
	for _, arg := range args {
		if strings.HasPrefix(arg, "-[") || strings.HasPrefix(arg, "+[") {
			methods = append(methods, arg)
		} else {
			rest = append(rest, arg)
		}
	}
	o := new(options)
	flags := o.flagSet()
	if err := flags.Parse(rest); err != nil {
		return nil, fmt.Errorf("%w; see objcrt --help", err)
	}
	name := flags.Arg(0)
	if o.help = o.help || name == "help"; o.help || o.version {
		return o, nil
	}
	if flags.NArg() == 0 {
		return nil, errors.New("no command given; see objcrt --help")
	}
	var known bool
	if o.command, known = commands[name]; !known {
		return nil, fmt.Errorf("unknown command %q%s; see objcrt --help", name, suggestion(name, maps.Keys(commands)))
	}
	if err := o.checkFlags(name, flags); err != nil {
		return nil, err
	}
	if name == "why" {
		match := methodPattern.FindStringSubmatch(strings.Join(methods, "\n"))
		if len(methods) != 1 || match == nil {
			return nil, errors.New("why needs one method, in quotes: objcrt why '-[Class selector]' FILE")
		}
		o.method = method{class: match[2], selector: match[3], meta: match[1] == "+"}
	} else if len(methods) > 0 {
		return nil, fmt.Errorf("%s takes no method, only why does", name)
	}
	o.files = flags.Args()[1:]
	if dash := flags.ArgsLenAtDash(); name == "run" && dash > 1 {
		o.files, o.programArgs = o.files[:dash-1], o.files[dash-1:]
	}
	if len(o.files) == 0 && name == "run" {
		return nil, errors.New("run needs source: .m files, a folder or an .xcodeproj")
	} else if len(o.files) == 0 {
		return nil, fmt.Errorf("%s needs a file: a binary, an .app, a .framework or an .ipa", name)
	}
	return o, nil
}

// checkFlags refuses a flag that would have no effect.
func (o *options) checkFlags(name string, flags *pflag.FlagSet) (err error) {
	flags.Visit(func(f *pflag.Flag) {
		o.flags = append(o.flags, f.Name)
		if (name == "run" || !slices.Contains(reportFlags, f.Name)) && !slices.Contains(o.command.flags, f.Name) {
			err = fmt.Errorf("%s has no flag --%s; see objcrt --help", name, f.Name)
		}
	})
	for _, pair := range [][2]string{{"json", "mermaid"}, {"class", "storage"}} {
		if err == nil && flags.Changed(pair[0]) && flags.Changed(pair[1]) {
			err = fmt.Errorf("give --%s or --%s, not both", pair[0], pair[1])
		}
	}
	return err
}

func suggestion(name string, candidates iter.Seq[string]) string {
	if nearest := spell.Nearest(name, candidates); nearest != "" {
		return fmt.Sprintf(" (did you mean %q?)", nearest)
	}
	return ""
}

func help() string {
	const optionalValue = "[=true|false]" // what pflag shows after each switch
	flags := strings.ReplaceAll(new(options).flagSet().FlagUsages(), optionalValue, strings.Repeat(" ", len(optionalValue)))
	return `objcrt tells which Objective-C category wins in an app, and in what order +load
runs. It runs none of a binary's code. Objective-C source it can run too.

Usage:
  objcrt run SOURCE...        run the program, with no compiler and no Mac
  objcrt load-order FILE...   each +load and static initializer, in the order of the calls
  objcrt conflicts FILE...    methods and class names that are defined twice
  objcrt classes FILE...      classes and their categories
  objcrt why METHOD FILE...   the search for '-[Class selector]' or '+[Class selector]'
  objcrt graph FILE...        classes and metaclasses, for Graphviz or Mermaid
  objcrt page FILE...         an HTML page that steps through the load

A FILE is a Mach-O executable, dylib, bundle, static library or object file; an
.app, .framework, .xcframework or .xcarchive; a folder of those; or an .ipa or zip.
It can also be SOURCE: .m files in link order, a folder of them, or an .xcodeproj.

Flags, before or after the files:
` + flags + `
Examples:
  objcrt run Person.m Person+Loud.m main.m --trace
  objcrt load-order Demo.app
  objcrt conflicts Demo.app > accepted.txt          accept today's clashes,
  objcrt conflicts Demo.app --accept accepted.txt   and fail on new ones only
  objcrt conflicts Carthage/Build/iOS --between-only
  objcrt classes Demo.app --class Store --methods
  objcrt why '-[Store save]' Demo.app
  objcrt graph Demo.app --class DiskStore | dot -Tsvg > classes.svg
  objcrt page Demo.app > load.html

Exit status: 0 for success, 1 if conflicts finds a clash that is not accepted,
2 for bad input, a failed write, or if conflicts could not read all the code.
That of run is the program's, or 2 if it cannot be built or needs what is lacking.
`
}

// firstGiven returns the first of some flags that the command line has, or "".
func (o *options) firstGiven(names []string) string {
	for _, name := range names {
		if slices.Contains(o.flags, name) {
			return name
		}
	}
	return ""
}
