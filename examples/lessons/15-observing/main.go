// Lesson 15: observing changes the isa. Its program is in src.
package main

import "github.com/objc/objc/examples/lessons/internal/lesson"

func main() { lesson.Run("15-observing") }
