// Playground builds a site on which to edit Objective-C, run it and step through
// the runtime, and serves it on loopback. Programs run in the browser alone.
//
//	go run ./playground           serve it
//	go run ./playground -o DIR    write it, to be hosted anywhere
package main

import (
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"
	"strconv"
)

func main() {
	dir := flag.String("o", "", "write the static site to `dir` instead of serving it")
	// A browser keeps saved programs apart by port, so the default must not vary.
	port := flag.Int("port", 8951, "the `port` to serve on, or 0 for any that is free")
	flag.Parse()
	log.SetFlags(0)
	log.SetPrefix("playground: ")
	if flag.NArg() > 0 {
		log.Fatalf("unexpected argument %q: to write the site, use -o DIR", flag.Arg(0))
	}
	if err := run(*dir, *port); err != nil {
		log.Fatal(err)
	}
}

func run(dir string, port int) error {
	log.Print("building")
	site, err := build()
	if err != nil {
		return err
	}
	if dir != "" {
		if err := site.write(dir); err != nil {
			return err
		}
		log.Printf("wrote %s: put it on any web server", dir)
		return nil
	}
	listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(port)))
	if err != nil {
		return fmt.Errorf("%w; choose another port with -port", err)
	}
	fmt.Printf("Open http://%s/\n", listener.Addr())
	return http.Serve(listener, site)
}
