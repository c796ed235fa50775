package dev.harrier.harness.load;

import com.rabbitmq.client.AMQP;
import dev.harrier.harness.message.Message;
import dev.harrier.harness.message.MessageCodec;
import dev.harrier.harness.stack.Endpoint;
import dev.harrier.harness.subject.IngressSpec;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.DefaultFullHttpRequest;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpVersion;
import java.net.InetSocketAddress;
import java.util.Locale;
import java.util.Optional;

/** Writes a message as a request: its body, its content type and encoding, and its headers. */
record HttpRequests(IngressSpec.Http spec, MessageCodec messages) {
  /** The port is left for {@link #address}, since any instance may get it. */
  FullHttpRequest of(int id, Message message) {
    String url = spec.url().render(name -> name.equals("id") ? messages.idOf(id) : "0");
    String target = url.replaceFirst("^[^/]*//[^/?]*/?", "/");
    var request =
        new DefaultFullHttpRequest(
            HttpVersion.HTTP_1_1,
            HttpMethod.valueOf(spec.method().toUpperCase(Locale.ROOT)),
            target,
            Unpooled.wrappedBuffer(message.body()));
    AMQP.BasicProperties properties = message.properties();
    Optional.ofNullable(properties.getContentType())
        .ifPresent(type -> request.headers().set("Content-Type", type));
    Optional.ofNullable(properties.getContentEncoding())
        .ifPresent(encoding -> request.headers().set("Content-Encoding", encoding));
    Optional.ofNullable(properties.getHeaders())
        .ifPresent(
            headers ->
                headers.forEach(
                    (name, value) -> request.headers().set(name, String.valueOf(value))));
    request.headers().set("Content-Length", message.body().length);
    return request;
  }

  /** Names the host, unless the subject file has done so. */
  static FullHttpRequest address(FullHttpRequest request, InetSocketAddress to) {
    if (!request.headers().contains("Host")) {
      request.headers().set("Host", Endpoint.authority(to));
    }
    return request;
  }
}
