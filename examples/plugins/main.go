// Plugins is a command server whose plugins add, wrap and swizzle its commands,
// and are loaded and unloaded while it serves.
package main

import (
	"errors"
	"fmt"
	"log"
	"runtime"
	"slices"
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

var hello, bye = command("hello"), command("bye")

var host = &objc.Image{Name: "host", Classes: []objc.ClassDef{{
	Name:   "Session",
	Layout: objc.LayoutOf[Session](),
	Methods: []objc.MethodDef{
		hello.Impl(func(s *Session, _ string) string { return "hello, " + s.User }),
		bye.Impl(func(s *Session, _ string) string { return "bye, " + s.User }),
	},
}}}

// replies are all that a command may answer, whichever plugins are loaded.
var replies = map[string][]string{
	"hello": {"hello, bob", "hello, bob, arr", "hello, bob, dear", "hello, bob, arr, dear", "hello, bob, dear, arr"},
	"bye":   {"bye, bob", "BYE, BOB", "'bye, bob'", "'BYE, BOB'"},
}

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
	check(rt.Unload(notesPlugin))
	notes.Clear(rt) // or its values would stay on the sessions

	fmt.Println(rt.LoadStrict(piratePlugin)) // a strict load refuses to hide anything
	plugins := []*objc.Image{piratePlugin, politePlugin, loudPlugin, quotedPlugin}
	check(rt.Load(plugins...))
	for _, image := range plugins {
		fmt.Println(ada.Serve("hello"), "/", ada.Serve("bye"))
		check(rt.Unload(image))
	}

	// Clients are served throughout, while each plugin comes and goes at its own pace.
	var clients, loaders sync.WaitGroup
	var wrong atomic.Int64
	var done atomic.Bool
	for line, right := range replies {
		clients.Go(func() {
			for s := connect("bob"); !done.Load(); runtime.Gosched() {
				if !slices.Contains(right, s.Serve(line)) {
					wrong.Add(1)
				}
			}
		})
	}
	for _, image := range plugins {
		loaders.Go(func() {
			for range 250 {
				check(rt.Load(image))
				runtime.Gosched()
				check(rt.Unload(image))
			}
		})
	}
	loaders.Wait()
	done.Store(true)
	clients.Wait()
	fmt.Println("wrong replies during 1,000 reloads:", wrong.Load())
	fmt.Println(ada.Serve("hello"), "/", ada.Serve("bye"))
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
