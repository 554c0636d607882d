/** Renders a run's results as Markdown, HTML, JUnit XML, SARIF and console text. */
@NullMarked
package dev.poolcheck.audit.report;

import org.jspecify.annotations.NullMarked;
