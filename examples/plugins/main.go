// Plugins is a command server whose plugins are categories, loaded and unloaded
// while it serves.
package main

import (
	"errors"
	"fmt"
	"log"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/objc/objc"
)

// A Session is one client. It knows nothing of the plugins.
type Session struct {
	objc.Object
	User string
}

// command returns the selector for a command. The prefix keeps clients away
// from every other method.
func command(name string) objc.Sel1[string, string] {
	return objc.NewSel1[string, string]("command_" + name + ":")
}

// Serve answers one line. Perform does not intern names, so a client cannot
// grow the server's memory by inventing commands.
func (s *Session) Serve(line string) string {
	name, argument, _ := strings.Cut(line, " ")
	reply, err := objc.Perform(s, "command_"+name+":", argument)
	if errors.Is(err, objc.ErrUnrecognized) {
		return "unknown command " + name
	} else if err != nil {
		return err.Error()
	}
	return fmt.Sprint(reply)
}

var host = &objc.Image{Name: "host", Classes: []objc.ClassDef{{
	Name:    "Session",
	Layout:  objc.LayoutOf[Session](),
	Methods: []objc.MethodDef{command("hello").Impl(func(s *Session, _ string) string { return "hello, " + s.User })},
}}}

// The notes plugin adds a command, and keeps its state in an association.
var (
	notes       = objc.NewKey[[]string]("notes", objc.RetainNonatomic)
	notesPlugin = &objc.Image{Name: "notes", Categories: []objc.CategoryDef{{
		Class: "Session", Name: "Notes",
		Load: func(*objc.Class) { fmt.Println("notes is ready") },
		Methods: []objc.MethodDef{command("note").Impl(func(s *Session, text string) string {
			all, _ := notes.Get(s)
			all = append(all, text)
			notes.Set(s, all)
			return "noted: " + strings.Join(all, "; ")
		})},
	}}}
)

// The pirate plugin overrides one of the host's commands.
var piratePlugin = &objc.Image{Name: "pirate", Categories: []objc.CategoryDef{{
	Class: "Session", Name: "Pirate",
	Methods: []objc.MethodDef{command("hello").Impl(func(s *Session, _ string) string { return "ahoy, " + s.User })},
}}}

func main() {
	rt := objc.NewRuntime()
	check(rt.Load(host))
	connect := func(user string) *Session {
		s := objc.New[Session](rt.Class("Session"))
		s.User = user
		return s
	}

	ada := connect("ada")
	fmt.Println(ada.Serve("note buy milk"))
	check(rt.LoadStrict(notesPlugin))
	fmt.Println(ada.Serve("note buy milk"))
	fmt.Println(ada.Serve("note call home"))

	fmt.Println(rt.LoadStrict(piratePlugin)) // a strict load refuses to hide anything
	check(rt.Load(piratePlugin))
	fmt.Println(ada.Serve("hello"))
	check(rt.Unload(piratePlugin))
	fmt.Println(ada.Serve("hello"))

	// Other clients are served throughout, and get one greeting or the other.
	var clients sync.WaitGroup
	var garbled atomic.Int64
	for range 4 {
		clients.Go(func() {
			s := connect("bob")
			for range 20_000 {
				if reply := s.Serve("hello"); reply != "hello, bob" && reply != "ahoy, bob" {
					garbled.Add(1)
				}
			}
		})
	}
	for range 500 {
		check(rt.Load(piratePlugin))
		check(rt.Unload(piratePlugin))
	}
	clients.Wait()
	fmt.Println("garbled replies during 500 reloads:", garbled.Load())
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
