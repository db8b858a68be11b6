package io.idlewind.engine.common;

/** The address of an item. Items of one partition are ordered by the UTF-8 bytes of {@code sort}. Neither is empty. */
public record Key(String partition, String sort) {}
