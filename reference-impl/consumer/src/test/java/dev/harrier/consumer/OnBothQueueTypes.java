package dev.harrier.consumer;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Retention(RetentionPolicy.RUNTIME)
@ParameterizedTest
@EnumSource(QueueType.class)
@interface OnBothQueueTypes {}
