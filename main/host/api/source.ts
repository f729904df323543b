import type { Annotation } from '../../asset/document';

/** A value of a document, and all below it. */
export interface ExcerptRef {
  doc: string;
  root: string;
}

export interface Excerpt extends ExcerptRef {
  /** Of the document. */
  name: string;
  /** Formatted, with each token as the file has it. Long strings are folded. */
  text: string;
  /** Even this value alone is too large, so the text is only its start. */
  cut: boolean;
}

/** Characters of an excerpt's text. */
export interface TextSpan {
  start: number;
  end: number;
}

/** A value with its key, or the bracket that opens it. */
export interface SourceMember extends TextSpan {
  pointer: string;
  /** Where the value starts, after any key. */
  valueStart: number;
  annotation: Annotation;
}

export interface SourceApi {
  /** The whole document, or if that is too large, as much as can be shown round `pointer`. */
  sourceExcerpt(doc: string, pointer: string): Promise<Excerpt>;
  /** The members that start within a span, and the one before them. */
  sourceMembers(excerpt: ExcerptRef, span: TextSpan): Promise<SourceMember[]>;
  /** Where each pointer is in the text; nothing for one that the excerpt leaves out. */
  sourceSpans(excerpt: ExcerptRef, pointers: string[]): Promise<(TextSpan | undefined)[]>;
}
