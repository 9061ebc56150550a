// Lesson 9: associated objects. Its program is in src.
package main

import "github.com/objc/objc/examples/lessons/internal/lesson"

func main() { lesson.Run("09-associations") }
