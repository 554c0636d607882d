/** Template rendering, and the escaping of a subject's text in markup and shell commands. */
@NullMarked
package dev.poolcheck.audit.report.text;

import org.jspecify.annotations.NullMarked;
