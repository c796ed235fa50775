/**
 * Drafts a subject file from one service of a Compose file. Start at {@link
 * dev.harrier.harness.compose.SubjectDraft}.
 */
@NullMarked
package dev.harrier.harness.compose;

import org.jspecify.annotations.NullMarked;
