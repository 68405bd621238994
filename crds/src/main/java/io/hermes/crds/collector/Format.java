package io.hermes.crds.collector;

/** How a body is read. JsonLines and Csv give an event for each record. */
public enum Format {
    Auto,
    Json,
    JsonLines,
    Form,
    Multipart,
    Xml,
    Csv,
    Text
}
