package cartago;

public @interface ARTIFACT_INFO {}
