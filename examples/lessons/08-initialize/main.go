// Lesson 8: +initialize against +load. Its program is in src.
package main

import "github.com/objc/objc/examples/lessons/internal/lesson"

func main() { lesson.Run("08-initialize") }
