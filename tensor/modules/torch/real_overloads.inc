// Recorded by tools/record_torch_names.py.
{"torch.addmm",
 "(Tensor input, Tensor mat1, Tensor mat2, *, Number beta = 1, Number alpha = 1, Tensor out = None)\n"
 "(Tensor input, Tensor mat1, Tensor mat2, torch.dtype out_dtype, *, Number beta = 1, Number alpha = 1, Tensor out = None)\n"},
{"torch.all",
 "(Tensor input, *, Tensor out = None)\n"
 "(Tensor input, tuple of ints dim = None, bool keepdim = False, *, Tensor out = None)\n"
 "(Tensor input, int dim, bool keepdim = False, *, Tensor out = None)\n"},
{"torch.any",
 "(Tensor input, *, Tensor out = None)\n"
 "(Tensor input, tuple of ints dim = None, bool keepdim = False, *, Tensor out = None)\n"
 "(Tensor input, int dim, bool keepdim = False, *, Tensor out = None)\n"},
{"torch.arange",
 "(Number end, *, Tensor out = None, torch.dtype dtype = None, torch.layout layout = None, torch.device device = None, bool pin_memory = False, bool requires_grad = False)\n"
 "(Number start, Number end, *, torch.dtype dtype = None, torch.layout layout = None, torch.device device = None, bool pin_memory = False, bool requires_grad = False)\n"
 "(Number start, Number end, Number step = 1, *, Tensor out = None, torch.dtype dtype = None, torch.layout layout = None, torch.device device = None, bool pin_memory = False, bool requires_grad = False)\n"},
{"torch.argsort",
 "(Tensor input, *, bool stable, int dim = -1, bool descending = False, Tensor out = None)\n"
 "(Tensor input, int dim = -1, bool descending = False)\n"},
{"torch.baddbmm",
 "(Tensor input, Tensor batch1, Tensor batch2, *, Number beta = 1, Number alpha = 1, Tensor out = None)\n"
 "(Tensor input, Tensor batch1, Tensor batch2, torch.dtype out_dtype, *, Number beta = 1, Number alpha = 1, Tensor out = None)\n"},
{"torch.bartlett_window",
 "(int window_length, *, torch.dtype dtype = None, torch.layout layout = None, torch.device device = None, bool pin_memory = False, bool requires_grad = False)\n"
 "(int window_length, bool periodic, *, torch.dtype dtype = None, torch.layout layout = None, torch.device device = None, bool pin_memory = False, bool requires_grad = False)\n"},
{"torch.bernoulli",
 "(Tensor input, *, torch.Generator generator = None, Tensor out = None)\n"
 "(Tensor input, float p, *, torch.Generator generator = None)\n"},
{"torch.bitwise_and",
 "(Tensor input, Tensor other, *, Tensor out = None)\n"
 "(Number self, Tensor other)\n"
 "(Tensor input, Number other, *, Tensor out = None)\n"},
{"torch.bitwise_left_shift",
 "(Tensor input, Tensor other, *, Tensor out = None)\n"
 "(Number self, Tensor other)\n"
 "(Tensor input, Number other, *, Tensor out = None)\n"},
{"torch.bitwise_or",
 "(Tensor input, Tensor other, *, Tensor out = None)\n"
 "(Number self, Tensor other)\n"
 "(Tensor input, Number other, *, Tensor out = None)\n"},
{"torch.bitwise_right_shift",
 "(Tensor input, Tensor other, *, Tensor out = None)\n"
 "(Number self, Tensor other)\n"
 "(Tensor input, Number other, *, Tensor out = None)\n"},
{"torch.bitwise_xor",
 "(Tensor input, Tensor other, *, Tensor out = None)\n"
 "(Number self, Tensor other)\n"
 "(Tensor input, Number other, *, Tensor out = None)\n"},
{"torch.blackman_window",
 "(int window_length, *, torch.dtype dtype = None, torch.layout layout = None, torch.device device = None, bool pin_memory = False, bool requires_grad = False)\n"
 "(int window_length, bool periodic, *, torch.dtype dtype = None, torch.layout layout = None, torch.device device = None, bool pin_memory = False, bool requires_grad = False)\n"},
{"torch.bmm",
 "(Tensor input, Tensor mat2, *, Tensor out = None)\n"
 "(Tensor input, Tensor mat2, torch.dtype out_dtype, *, Tensor out = None)\n"},
{"torch.bucketize",
 "(Tensor input, Tensor boundaries, *, bool out_int32 = False, bool right = False, Tensor out = None)\n"
 "(Number self, Tensor boundaries, *, bool out_int32 = False, bool right = False)\n"},
{"torch.clamp",
 "(Tensor input, Tensor min = None, Tensor max = None, *, Tensor out = None)\n"
 "(Tensor input, Number min = None, Number max = None, *, Tensor out = None)\n"},
{"torch.clamp_",
 "(Tensor input, Tensor min = None, Tensor max = None)\n"
 "(Tensor input, Number min = None, Number max = None)\n"},
{"torch.clamp_max",
 "(Tensor input, Tensor max, *, Tensor out = None)\n"
 "(Tensor input, Number max, *, Tensor out = None)\n"},
{"torch.clamp_max_",
 "(Tensor input, Tensor max)\n"
 "(Tensor input, Number max)\n"},
{"torch.clamp_min",
 "(Tensor input, Tensor min, *, Tensor out = None)\n"
 "(Tensor input, Number min, *, Tensor out = None)\n"},
{"torch.clamp_min_",
 "(Tensor input, Tensor min)\n"
 "(Tensor input, Number min)\n"},
{"torch.clip",
 "(Tensor input, Tensor min = None, Tensor max = None, *, Tensor out = None)\n"
 "(Tensor input, Number min = None, Number max = None, *, Tensor out = None)\n"},
{"torch.clip_",
 "(Tensor input, Tensor min = None, Tensor max = None)\n"
 "(Tensor input, Number min = None, Number max = None)\n"},
{"torch.conv1d",
 "(Tensor input, Tensor weight, Tensor bias = None, tuple of ints stride = 1, tuple of ints padding = 0, tuple of ints dilation = 1, int groups = 1)\n"
 "(Tensor input, Tensor weight, Tensor bias = None, tuple of ints stride = 1, str padding = \"valid\", tuple of ints dilation = 1, int groups = 1)\n"},
{"torch.conv2d",
 "(Tensor input, Tensor weight, Tensor bias = None, tuple of ints stride = 1, tuple of ints padding = 0, tuple of ints dilation = 1, int groups = 1)\n"
 "(Tensor input, Tensor weight, Tensor bias = None, tuple of ints stride = 1, str padding = \"valid\", tuple of ints dilation = 1, int groups = 1)\n"},
{"torch.conv3d",
 "(Tensor input, Tensor weight, Tensor bias = None, tuple of ints stride = 1, tuple of ints padding = 0, tuple of ints dilation = 1, int groups = 1)\n"
 "(Tensor input, Tensor weight, Tensor bias = None, tuple of ints stride = 1, str padding = \"valid\", tuple of ints dilation = 1, int groups = 1)\n"},
{"torch.copysign",
 "(Tensor input, Tensor other, *, Tensor out = None)\n"
 "(Tensor input, Number other, *, Tensor out = None)\n"},
{"torch.count_nonzero",
 "(Tensor input, int dim = None)\n"
 "(Tensor input, tuple of ints dim)\n"},
{"torch.ctc_loss",
 "(Tensor log_probs, Tensor targets, tuple of ints input_lengths, tuple of ints target_lengths, int blank = 0, int reduction = at::Reduction::Mean, bool zero_infinity = False)\n"
 "(Tensor log_probs, Tensor targets, Tensor input_lengths, Tensor target_lengths, int blank = 0, int reduction = at::Reduction::Mean, bool zero_infinity = False)\n"},
{"torch.cumulative_trapezoid",
 "(Tensor y, Tensor x, *, int dim = -1)\n"
 "(Tensor y, *, Number dx = 1, int dim = -1)\n"},
{"torch.dequantize",
 "(Tensor input)\n"
 "(tuple of Tensors tensors)\n"},
{"torch.div",
 "(Tensor input, Tensor other, *, Tensor out = None)\n"
 "(Tensor input, Tensor other, *, str rounding_mode, Tensor out = None)\n"
 "(Tensor input, Number other, *, str rounding_mode)\n"},
{"torch.divide",
 "(Tensor input, Tensor other, *, Tensor out = None)\n"
 "(Tensor input, Tensor other, *, str rounding_mode, Tensor out = None)\n"
 "(Tensor input, Number other)\n"
 "(Tensor input, Number other, *, str rounding_mode)\n"},
{"torch.dsmm",
 "(Tensor input, Tensor mat2, *, Tensor out = None)\n"
 "(Tensor input, Tensor mat2, torch.dtype out_dtype, *, Tensor out = None)\n"},
{"torch.dsplit",
 "(Tensor input, int sections)\n"
 "(Tensor input, tuple of ints indices)\n"},
{"torch.embedding_bag",
 "(Tensor weight, Tensor indices, Tensor offsets, bool scale_grad_by_freq, int mode, bool sparse, Tensor per_sample_weights, bool include_last_offset, int padding_idx)\n"
 "(Tensor weight, Tensor indices, Tensor offsets, bool scale_grad_by_freq = False, int mode = 0, bool sparse = False, Tensor per_sample_weights = None, bool include_last_offset = False)\n"},
{"torch.eq",
 "(Tensor input, Tensor other, *, Tensor out = None)\n"
 "(Tensor input, Number other, *, Tensor out = None)\n"},
{"torch.eye",
 "(int n, *, Tensor out = None, torch.dtype dtype = None, torch.layout layout = None, torch.device device = None, bool pin_memory = False, bool requires_grad = False)\n"
 "(int n, int m, *, Tensor out = None, torch.dtype dtype = None, torch.layout layout = None, torch.device device = None, bool pin_memory = False, bool requires_grad = False)\n"},
{"torch.fake_quantize_per_tensor_affine",
 "(Tensor input, Tensor scale, Tensor zero_point, int quant_min, int quant_max)\n"
 "(Tensor input, float scale, int zero_point, int quant_min, int quant_max)\n"},
{"torch.fbgemm_linear_fp16_weight",
 "(Tensor input, Tensor packed_weight, Tensor bias)\n"
 "(Tensor input, Tensor packed_weight, Tensor bias, Tensor output)\n"},
{"torch.fbgemm_linear_fp16_weight_fp32_activation",
 "(Tensor input, Tensor packed_weight, Tensor bias)\n"
 "(Tensor input, Tensor packed_weight, Tensor bias, Tensor output)\n"},
{"torch.fbgemm_pack_quantized_matrix",
 "(Tensor input)\n"
 "(Tensor input, int K, int N)\n"},
{"torch.fill",
 "(Tensor input, Tensor value)\n"
 "(Tensor input, Number value)\n"},
{"torch.fill_",
 "(Tensor input, Tensor value)\n"
 "(Tensor input, Number value)\n"},
{"torch.float_power",
 "(Tensor input, Tensor exponent, *, Tensor out = None)\n"
 "(Number self, Tensor exponent, *, Tensor out = None)\n"
 "(Tensor input, Number exponent, *, Tensor out = None)\n"},
{"torch.floor_divide",
 "(Tensor input, Tensor other, *, Tensor out = None)\n"
 "(Tensor input, Number other)\n"},
{"torch.fmod",
 "(Tensor input, Tensor other, *, Tensor out = None)\n"
 "(Tensor input, Number other, *, Tensor out = None)\n"},
{"torch.ge",
 "(Tensor input, Tensor other, *, Tensor out = None)\n"
 "(Tensor input, Number other, *, Tensor out = None)\n"},
{"torch.gradient",
 "(Tensor input, *, tuple of ints dim, int edge_order = 1)\n"
 "(Tensor input, *, Number spacing, tuple of ints dim, int edge_order = 1)\n"
 "(Tensor input, *, Number spacing = None, int dim = None, int edge_order = 1)\n"
 "(Tensor input, *, tuple of Scalars spacing, int dim = None, int edge_order = 1)\n"
 "(Tensor input, *, tuple of Scalars spacing, tuple of ints dim, int edge_order = 1)\n"
 "(Tensor input, *, tuple of Tensors spacing, int dim = None, int edge_order = 1)\n"
 "(Tensor input, *, tuple of Tensors spacing, tuple of ints dim, int edge_order = 1)\n"},
{"torch.greater",
 "(Tensor input, Tensor other, *, Tensor out = None)\n"
 "(Tensor input, Number other, *, Tensor out = None)\n"},
{"torch.greater_equal",
 "(Tensor input, Tensor other, *, Tensor out = None)\n"
 "(Tensor input, Number other, *, Tensor out = None)\n"},
{"torch.gru",
 "(Tensor data, Tensor batch_sizes, Tensor hx, tuple of Tensors params, bool has_biases, int num_layers, float dropout, bool train, bool bidirectional)\n"
 "(Tensor input, Tensor hx, tuple of Tensors params, bool has_biases, int num_layers, float dropout, bool train, bool bidirectional, bool batch_first)\n"},
{"torch.gt",
 "(Tensor input, Tensor other, *, Tensor out = None)\n"
 "(Tensor input, Number other, *, Tensor out = None)\n"},
{"torch.hamming_window",
 "(int window_length, *, torch.dtype dtype = None, torch.layout layout = None, torch.device device = None, bool pin_memory = False, bool requires_grad = False)\n"
 "(int window_length, bool periodic, *, torch.dtype dtype = None, torch.layout layout = None, torch.device device = None, bool pin_memory = False, bool requires_grad = False)\n"
 "(int window_length, bool periodic, float alpha, *, torch.dtype dtype = None, torch.layout layout = None, torch.device device = None, bool pin_memory = False, bool requires_grad = False)\n"
 "(int window_length, bool periodic, float alpha, float beta, *, torch.dtype dtype = None, torch.layout layout = None, torch.device device = None, bool pin_memory = False, bool requires_grad = False)\n"},
{"torch.hann_window",
 "(int window_length, *, torch.dtype dtype = None, torch.layout layout = None, torch.device device = None, bool pin_memory = False, bool requires_grad = False)\n"
 "(int window_length, bool periodic, *, torch.dtype dtype = None, torch.layout layout = None, torch.device device = None, bool pin_memory = False, bool requires_grad = False)\n"},
{"torch.histogram",
 "(Tensor input, Tensor bins, *, Tensor weight = None, bool density = False, tuple of Tensors out = None)\n"
 "(Tensor input, int bins = 100, *, tuple of floats range = None, Tensor weight = None, bool density = False, tuple of Tensors out = None)\n"},
{"torch.histogramdd",
 "(Tensor input, int bins, tuple of floats range = None, Tensor weight = None, bool density = False)\n"
 "(Tensor input, tuple of ints bins, tuple of floats range = None, Tensor weight = None, bool density = False)\n"
 "(Tensor input, tuple of Tensors bins, tuple of floats range = None, Tensor weight = None, bool density = False)\n"},
{"torch.hsplit",
 "(Tensor input, int sections)\n"
 "(Tensor input, tuple of ints indices)\n"},
{"torch.index_fill",
 "(Tensor input, int dim, Tensor index, Tensor value)\n"
 "(Tensor input, int dim, Tensor index, Number value)\n"},
{"torch.is_autocast_enabled",
 "(str device_type)\n"
 "()\n"},
{"torch.isin",
 "(Tensor elements, Tensor test_elements, *, bool assume_unique = False, bool invert = False, Tensor out = None)\n"
 "(Number element, Tensor test_elements, *, bool assume_unique = False, bool invert = False, Tensor out = None)\n"
 "(Tensor elements, Number test_element, *, bool assume_unique = False, bool invert = False, Tensor out = None)\n"},
{"torch.kaiser_window",
 "(int window_length, *, torch.dtype dtype = None, torch.layout layout = None, torch.device device = None, bool pin_memory = False, bool requires_grad = False)\n"
 "(int window_length, bool periodic, *, torch.dtype dtype = None, torch.layout layout = None, torch.device device = None, bool pin_memory = False, bool requires_grad = False)\n"
 "(int window_length, bool periodic, float beta, *, torch.dtype dtype = None, torch.layout layout = None, torch.device device = None, bool pin_memory = False, bool requires_grad = False)\n"},
{"torch.le",
 "(Tensor input, Tensor other, *, Tensor out = None)\n"
 "(Tensor input, Number other, *, Tensor out = None)\n"},
{"torch.lerp",
 "(Tensor input, Tensor end, Tensor weight, *, Tensor out = None)\n"
 "(Tensor input, Tensor end, Number weight, *, Tensor out = None)\n"},
{"torch.less",
 "(Tensor input, Tensor other, *, Tensor out = None)\n"
 "(Tensor input, Number other, *, Tensor out = None)\n"},
{"torch.less_equal",
 "(Tensor input, Tensor other, *, Tensor out = None)\n"
 "(Tensor input, Number other, *, Tensor out = None)\n"},
{"torch.linspace",
 "(Tensor start, Tensor end, int steps, *, Tensor out = None, torch.dtype dtype = None, torch.layout layout = None, torch.device device = None, bool pin_memory = False, bool requires_grad = False)\n"
 "(Number start, Tensor end, int steps, *, Tensor out = None, torch.dtype dtype = None, torch.layout layout = None, torch.device device = None, bool pin_memory = False, bool requires_grad = False)\n"
 "(Tensor start, Number end, int steps, *, Tensor out = None, torch.dtype dtype = None, torch.layout layout = None, torch.device device = None, bool pin_memory = False, bool requires_grad = False)\n"
 "(Number start, Number end, int steps, *, Tensor out = None, torch.dtype dtype = None, torch.layout layout = None, torch.device device = None, bool pin_memory = False, bool requires_grad = False)\n"},
{"torch.logspace",
 "(Tensor start, Tensor end, int steps, float base = 10.0, *, Tensor out = None, torch.dtype dtype = None, torch.layout layout = None, torch.device device = None, bool pin_memory = False, bool requires_grad = False)\n"
 "(Number start, Tensor end, int steps, float base = 10.0, *, Tensor out = None, torch.dtype dtype = None, torch.layout layout = None, torch.device device = None, bool pin_memory = False, bool requires_grad = False)\n"
 "(Tensor start, Number end, int steps, float base = 10.0, *, Tensor out = None, torch.dtype dtype = None, torch.layout layout = None, torch.device device = None, bool pin_memory = False, bool requires_grad = False)\n"
 "(Number start, Number end, int steps, float base = 10.0, *, Tensor out = None, torch.dtype dtype = None, torch.layout layout = None, torch.device device = None, bool pin_memory = False, bool requires_grad = False)\n"},
{"torch.lstm",
 "(Tensor data, Tensor batch_sizes, tuple of Tensors hx, tuple of Tensors params, bool has_biases, int num_layers, float dropout, bool train, bool bidirectional)\n"
 "(Tensor input, tuple of Tensors hx, tuple of Tensors params, bool has_biases, int num_layers, float dropout, bool train, bool bidirectional, bool batch_first)\n"},
{"torch.lt",
 "(Tensor input, Tensor other, *, Tensor out = None)\n"
 "(Tensor input, Number other, *, Tensor out = None)\n"},
{"torch.masked_fill",
 "(Tensor input, Tensor mask, Tensor value)\n"
 "(Tensor input, Tensor mask, Number value)\n"},
{"torch.max",
 "(Tensor input, *, Tensor out = None)\n"
 "(Tensor input, Tensor other, *, Tensor out = None)\n"
 "(Tensor input, int dim, bool keepdim = False, *, tuple of Tensors out = None)\n"},
{"torch.mean",
 "(Tensor input, *, torch.dtype dtype = None, Tensor out = None)\n"
 "(Tensor input, tuple of ints dim, bool keepdim = False, *, torch.dtype dtype = None, Tensor out = None)\n"},
{"torch.median",
 "(Tensor input)\n"
 "(Tensor input, int dim, bool keepdim = False, *, tuple of Tensors out = None)\n"},
{"torch.min",
 "(Tensor input, *, Tensor out = None)\n"
 "(Tensor input, Tensor other, *, Tensor out = None)\n"
 "(Tensor input, int dim, bool keepdim = False, *, tuple of Tensors out = None)\n"},
{"torch.miopen_ctc_loss",
 "(Tensor log_probs, Tensor targets, tuple of ints input_lengths, tuple of ints target_lengths, int blank, bool deterministic, bool zero_infinity)\n"
 "(Tensor log_probs, Tensor targets, Tensor input_lengths, Tensor target_lengths, int blank, bool deterministic, bool zero_infinity)\n"},
{"torch.mm",
 "(Tensor input, Tensor mat2, *, Tensor out = None)\n"
 "(Tensor input, Tensor mat2, torch.dtype out_dtype, *, Tensor out = None)\n"},
{"torch.moveaxis",
 "(Tensor input, int source, int destination)\n"
 "(Tensor input, tuple of ints source, tuple of ints destination)\n"},
{"torch.movedim",
 "(Tensor input, int source, int destination)\n"
 "(Tensor input, tuple of ints source, tuple of ints destination)\n"},
{"torch.multiply",
 "(Tensor input, Tensor other, *, Tensor out = None)\n"
 "(Tensor input, Number other)\n"},
{"torch.nanmedian",
 "(Tensor input)\n"
 "(Tensor input, int dim, bool keepdim = False, *, tuple of Tensors out = None)\n"},
{"torch.nanquantile",
 "(Tensor input, Tensor q, int dim = None, bool keepdim = False, *, str interpolation = \"linear\", Tensor out = None)\n"
 "(Tensor input, float q, int dim = None, bool keepdim = False, *, str interpolation = \"linear\", Tensor out = None)\n"},
{"torch.narrow",
 "(Tensor input, int dim, Tensor start, int length)\n"
 "(Tensor input, int dim, int start, int length)\n"},
{"torch.native_norm",
 "(Tensor input, Number p = 2)\n"
 "(Tensor input, Number p, tuple of ints dim, bool keepdim, torch.dtype dtype)\n"},
{"torch.ne",
 "(Tensor input, Tensor other, *, Tensor out = None)\n"
 "(Tensor input, Number other, *, Tensor out = None)\n"},
{"torch.normal",
 "(Tensor mean, Tensor std, *, torch.Generator generator = None, Tensor out = None)\n"
 "(Tensor mean, float std = 1, *, torch.Generator generator = None, Tensor out = None)\n"
 "(float mean, Tensor std, *, torch.Generator generator = None, Tensor out = None)\n"
 "(float mean, float std, tuple of ints size, *, torch.Generator generator = None, Tensor out = None, torch.dtype dtype = None, torch.layout layout = None, torch.device device = None, bool pin_memory = False, bool requires_grad = False)\n"},
{"torch.not_equal",
 "(Tensor input, Tensor other, *, Tensor out = None)\n"
 "(Tensor input, Number other, *, Tensor out = None)\n"},
{"torch.nuclear_norm",
 "(Tensor input, tuple of ints dim, bool keepdim = False, *, Tensor out = None)\n"
 "(Tensor input, bool keepdim = False, *, Tensor out = None)\n"},
{"torch.pow",
 "(Tensor input, Tensor exponent, *, Tensor out = None)\n"
 "(Number self, Tensor exponent, *, Tensor out = None)\n"
 "(Tensor input, Number exponent, *, Tensor out = None)\n"},
{"torch.prod",
 "(Tensor input, *, torch.dtype dtype = None)\n"
 "(Tensor input, int dim, bool keepdim = False, *, torch.dtype dtype = None, Tensor out = None)\n"},
{"torch.quantile",
 "(Tensor input, Tensor q, int dim = None, bool keepdim = False, *, str interpolation = \"linear\", Tensor out = None)\n"
 "(Tensor input, float q, int dim = None, bool keepdim = False, *, str interpolation = \"linear\", Tensor out = None)\n"},
{"torch.quantize_per_tensor",
 "(Tensor input, Tensor scale, Tensor zero_point, torch.dtype dtype)\n"
 "(Tensor input, float scale, int zero_point, torch.dtype dtype)\n"
 "(tuple of Tensors tensors, Tensor scales, Tensor zero_points, torch.dtype dtype)\n"},
{"torch.rand",
 "(tuple of ints size, *, torch.Generator generator, Tensor out = None, torch.dtype dtype = None, torch.layout layout = None, torch.device device = None, bool pin_memory = False, bool requires_grad = False)\n"
 "(tuple of ints size, *, Tensor out = None, torch.dtype dtype = None, torch.layout layout = None, torch.device device = None, bool pin_memory = False, bool requires_grad = False)\n"},
{"torch.rand_like",
 "(Tensor input, *, torch.Generator generator, torch.memory_format memory_format = None, torch.dtype dtype = None, torch.layout layout = None, torch.device device = None, bool pin_memory = False, bool requires_grad = False)\n"
 "(Tensor input, *, torch.memory_format memory_format = None, torch.dtype dtype = None, torch.layout layout = None, torch.device device = None, bool pin_memory = False, bool requires_grad = False)\n"},
{"torch.randint",
 "(int high, tuple of ints size, *, torch.Generator generator, Tensor out = None, torch.dtype dtype = None, torch.layout layout = None, torch.device device = None, bool pin_memory = False, bool requires_grad = False)\n"
 "(int high, tuple of ints size, *, Tensor out = None, torch.dtype dtype = None, torch.layout layout = None, torch.device device = None, bool pin_memory = False, bool requires_grad = False)\n"
 "(int low, int high, tuple of ints size, *, torch.Generator generator, Tensor out = None, torch.dtype dtype = None, torch.layout layout = None, torch.device device = None, bool pin_memory = False, bool requires_grad = False)\n"
 "(int low, int high, tuple of ints size, *, Tensor out = None, torch.dtype dtype = None, torch.layout layout = None, torch.device device = None, bool pin_memory = False, bool requires_grad = False)\n"},
{"torch.randint_like",
 "(Tensor input, int low, int high, *, torch.Generator generator, torch.memory_format memory_format = None, torch.dtype dtype = None, torch.layout layout = None, torch.device device = None, bool pin_memory = False, bool requires_grad = False)\n"
 "(Tensor input, int low, int high, *, torch.memory_format memory_format = None, torch.dtype dtype = None, torch.layout layout = None, torch.device device = None, bool pin_memory = False, bool requires_grad = False)\n"
 "(Tensor input, Tensor high, *, torch.Generator generator, torch.memory_format memory_format = None, torch.dtype dtype = None, torch.layout layout = None, torch.device device = None, bool pin_memory = False, bool requires_grad = False)\n"
 "(Tensor input, Tensor high, *, torch.memory_format memory_format = None, torch.dtype dtype = None, torch.layout layout = None, torch.device device = None, bool pin_memory = False, bool requires_grad = False)\n"
 "(Tensor input, int high, *, torch.Generator generator, torch.memory_format memory_format = None, torch.dtype dtype = None, torch.layout layout = None, torch.device device = None, bool pin_memory = False, bool requires_grad = False)\n"
 "(Tensor input, int high, *, torch.memory_format memory_format = None, torch.dtype dtype = None, torch.layout layout = None, torch.device device = None, bool pin_memory = False, bool requires_grad = False)\n"},
{"torch.randn",
 "(tuple of ints size, *, torch.Generator generator, Tensor out = None, torch.dtype dtype = None, torch.layout layout = None, torch.device device = None, bool pin_memory = False, bool requires_grad = False)\n"
 "(tuple of ints size, *, Tensor out = None, torch.dtype dtype = None, torch.layout layout = None, torch.device device = None, bool pin_memory = False, bool requires_grad = False)\n"},
{"torch.randn_like",
 "(Tensor input, *, torch.Generator generator, torch.memory_format memory_format = None, torch.dtype dtype = None, torch.layout layout = None, torch.device device = None, bool pin_memory = False, bool requires_grad = False)\n"
 "(Tensor input, *, torch.memory_format memory_format = None, torch.dtype dtype = None, torch.layout layout = None, torch.device device = None, bool pin_memory = False, bool requires_grad = False)\n"},
{"torch.randperm",
 "(int n, *, torch.Generator generator, Tensor out = None, torch.dtype dtype = None, torch.layout layout = None, torch.device device = None, bool pin_memory = False, bool requires_grad = False)\n"
 "(int n, *, Tensor out = None, torch.dtype dtype = None, torch.layout layout = None, torch.device device = None, bool pin_memory = False, bool requires_grad = False)\n"},
{"torch.remainder",
 "(Tensor input, Tensor other, *, Tensor out = None)\n"
 "(Number self, Tensor other)\n"
 "(Tensor input, Number other, *, Tensor out = None)\n"},
{"torch.repeat_interleave",
 "(Tensor input, Tensor repeats, int dim = None, *, int output_size = None)\n"
 "(Tensor repeats, *, int output_size = None)\n"
 "(Tensor input, int repeats, int dim = None, *, int output_size = None)\n"},
{"torch.result_type",
 "(Tensor tensor, Tensor other)\n"
 "(Number scalar, Tensor tensor)\n"
 "(Tensor tensor, Number other)\n"
 "(Number scalar1, Number scalar2)\n"},
{"torch.rnn_relu",
 "(Tensor data, Tensor batch_sizes, Tensor hx, tuple of Tensors params, bool has_biases, int num_layers, float dropout, bool train, bool bidirectional)\n"
 "(Tensor input, Tensor hx, tuple of Tensors params, bool has_biases, int num_layers, float dropout, bool train, bool bidirectional, bool batch_first)\n"},
{"torch.rnn_tanh",
 "(Tensor data, Tensor batch_sizes, Tensor hx, tuple of Tensors params, bool has_biases, int num_layers, float dropout, bool train, bool bidirectional)\n"
 "(Tensor input, Tensor hx, tuple of Tensors params, bool has_biases, int num_layers, float dropout, bool train, bool bidirectional, bool batch_first)\n"},
{"torch.round",
 "(Tensor input, *, Tensor out = None)\n"
 "(Tensor input, *, int decimals, Tensor out = None)\n"},
{"torch.round_",
 "(Tensor input)\n"
 "(Tensor input, *, int decimals)\n"},
{"torch.rsub",
 "(Tensor input, Tensor other, *, Number alpha = 1)\n"
 "(Tensor input, Number other, Number alpha = 1)\n"},
{"torch.scatter",
 "(Tensor input, int dim, Tensor index, Tensor src, *, Tensor out = None)\n"
 "(Tensor input, int dim, Tensor index, Tensor src, *, str reduce, Tensor out = None)\n"
 "(Tensor input, int dim, Tensor index, Number value, *, Tensor out = None)\n"
 "(Tensor input, int dim, Tensor index, Number value, *, str reduce, Tensor out = None)\n"},
{"torch.searchsorted",
 "(Tensor sorted_sequence, Tensor input, *, bool out_int32 = False, bool right = False, str side = None, Tensor sorter = None, Tensor out = None)\n"
 "(Tensor sorted_sequence, Number self, *, bool out_int32 = False, bool right = False, str side = None, Tensor sorter = None, Tensor out = None)\n"},
{"torch.set_autocast_enabled",
 "(str device_type, bool enabled)\n"
 "(bool enabled)\n"},
{"torch.sort",
 "(Tensor input, *, bool stable, int dim = -1, bool descending = False, tuple of Tensors out = None)\n"
 "(Tensor input, int dim = -1, bool descending = False, *, tuple of Tensors out = None)\n"},
{"torch.sparse_bsc_tensor",
 "(object ccol_indices, object row_indices, object values, tuple of ints size, *, torch.dtype dtype = None, torch.layout layout = None, torch.device device = None, bool pin_memory = False, bool requires_grad = False, bool check_invariants = None)\n"
 "(object ccol_indices, object row_indices, object values, *, torch.dtype dtype = None, torch.layout layout = None, torch.device device = None, bool pin_memory = False, bool requires_grad = False, bool check_invariants = None)\n"},
{"torch.sparse_bsr_tensor",
 "(object crow_indices, object col_indices, object values, tuple of ints size, *, torch.dtype dtype = None, torch.layout layout = None, torch.device device = None, bool pin_memory = False, bool requires_grad = False, bool check_invariants = None)\n"
 "(object crow_indices, object col_indices, object values, *, torch.dtype dtype = None, torch.layout layout = None, torch.device device = None, bool pin_memory = False, bool requires_grad = False, bool check_invariants = None)\n"},
{"torch.sparse_compressed_tensor",
 "(object compressed_indices, object plain_indices, object values, tuple of ints size, *, torch.dtype dtype = None, torch.layout layout = None, torch.device device = None, bool pin_memory = False, bool requires_grad = False, bool check_invariants = None)\n"
 "(object compressed_indices, object plain_indices, object values, *, torch.dtype dtype = None, torch.layout layout = None, torch.device device = None, bool pin_memory = False, bool requires_grad = False, bool check_invariants = None)\n"},
{"torch.sparse_coo_tensor",
 "(object indices, object values, *, torch.dtype dtype = None, torch.device device = None, bool pin_memory = False, bool requires_grad = False, bool check_invariants = None, bool is_coalesced = None)\n"
 "(object indices, object values, tuple of ints size, *, torch.dtype dtype = None, torch.device device = None, bool pin_memory = False, bool requires_grad = False, bool check_invariants = None, bool is_coalesced = None)\n"
 "(tuple of ints size, *, torch.dtype dtype = None, torch.device device = None, bool requires_grad = False, bool check_invariants = None)\n"},
{"torch.sparse_csc_tensor",
 "(object ccol_indices, object row_indices, object values, tuple of ints size, *, torch.dtype dtype = None, torch.layout layout = None, torch.device device = None, bool pin_memory = False, bool requires_grad = False, bool check_invariants = None)\n"
 "(object ccol_indices, object row_indices, object values, *, torch.dtype dtype = None, torch.layout layout = None, torch.device device = None, bool pin_memory = False, bool requires_grad = False, bool check_invariants = None)\n"},
{"torch.sparse_csr_tensor",
 "(object crow_indices, object col_indices, object values, tuple of ints size, *, torch.dtype dtype = None, torch.layout layout = None, torch.device device = None, bool pin_memory = False, bool requires_grad = False, bool check_invariants = None)\n"
 "(object crow_indices, object col_indices, object values, *, torch.dtype dtype = None, torch.layout layout = None, torch.device device = None, bool pin_memory = False, bool requires_grad = False, bool check_invariants = None)\n"},
{"torch.spmm",
 "(Tensor input, Tensor mat2, *, Tensor out = None)\n"
 "(Tensor input, Tensor mat2, torch.dtype out_dtype, *, Tensor out = None)\n"},
{"torch.squeeze",
 "(Tensor input)\n"
 "(Tensor input, int dim)\n"
 "(Tensor input, tuple of ints dim)\n"},
{"torch.squeeze_copy",
 "(Tensor input, *, Tensor out = None)\n"
 "(Tensor input, int dim, *, Tensor out = None)\n"
 "(Tensor input, tuple of ints dim, *, Tensor out = None)\n"},
{"torch.std",
 "(Tensor input, tuple of ints dim, bool unbiased = True, bool keepdim = False, *, Tensor out = None)\n"
 "(Tensor input, tuple of ints dim = None, *, Number correction = None, bool keepdim = False, Tensor out = None)\n"
 "(Tensor input, bool unbiased = True)\n"},
{"torch.std_mean",
 "(Tensor input, tuple of ints dim, bool unbiased = True, bool keepdim = False)\n"
 "(Tensor input, tuple of ints dim = None, *, Number correction = None, bool keepdim = False)\n"
 "(Tensor input, bool unbiased = True)\n"},
{"torch.subtract",
 "(Tensor input, Tensor other, *, Number alpha = 1, Tensor out = None)\n"
 "(Tensor input, Number other, Number alpha = 1)\n"},
{"torch.sum",
 "(Tensor input, *, torch.dtype dtype = None)\n"
 "(Tensor input, tuple of ints dim, bool keepdim = False, *, torch.dtype dtype = None, Tensor out = None)\n"},
{"torch.tensor_split",
 "(Tensor input, tuple of ints indices, int dim = 0)\n"
 "(Tensor input, Tensor tensor_indices_or_sections, int dim = 0)\n"
 "(Tensor input, int sections, int dim = 0)\n"},
{"torch.trapezoid",
 "(Tensor y, Tensor x, *, int dim = -1)\n"
 "(Tensor y, *, Number dx = 1, int dim = -1)\n"},
{"torch.trapz",
 "(Tensor y, *, float dx = 1, int dim = -1)\n"
 "(Tensor y, Tensor x, *, int dim = -1)\n"},
{"torch.true_divide",
 "(Tensor input, Tensor other, *, Tensor out = None)\n"
 "(Tensor input, Number other)\n"},
{"torch.var",
 "(Tensor input, tuple of ints dim, bool unbiased = True, bool keepdim = False, *, Tensor out = None)\n"
 "(Tensor input, tuple of ints dim = None, *, Number correction = None, bool keepdim = False, Tensor out = None)\n"
 "(Tensor input, bool unbiased = True)\n"},
{"torch.var_mean",
 "(Tensor input, tuple of ints dim, bool unbiased = True, bool keepdim = False)\n"
 "(Tensor input, tuple of ints dim = None, *, Number correction = None, bool keepdim = False)\n"
 "(Tensor input, bool unbiased = True)\n"},
{"torch.view_copy",
 "(Tensor input, torch.dtype dtype, *, Tensor out = None)\n"
 "(Tensor input, tuple of ints size, *, Tensor out = None)\n"},
{"torch.vsplit",
 "(Tensor input, int sections)\n"
 "(Tensor input, tuple of ints indices)\n"},
{"torch.where",
 "(Tensor condition)\n"
 "(Tensor condition, Tensor input, Tensor other, *, Tensor out = None)\n"
 "(Tensor condition, Number self, Tensor other)\n"
 "(Tensor condition, Tensor input, Number other)\n"
 "(Tensor condition, Number self, Number other)\n"},
{"torch.xlogy",
 "(Tensor input, Tensor other, *, Tensor out = None)\n"
 "(Number self, Tensor other, *, Tensor out = None)\n"
 "(Tensor input, Number other, *, Tensor out = None)\n"},
{"torch.xlogy_",
 "(Tensor input, Tensor other)\n"
 "(Tensor input, Number other)\n"},
{"Tensor.all",
 "()\n"
 "(tuple of ints dim = None, bool keepdim = False)\n"
 "(int dim, bool keepdim = False)\n"},
{"Tensor.any",
 "()\n"
 "(tuple of ints dim = None, bool keepdim = False)\n"
 "(int dim, bool keepdim = False)\n"},
{"Tensor.argsort",
 "(*, bool stable, int dim = -1, bool descending = False)\n"
 "(int dim = -1, bool descending = False)\n"},
{"Tensor.bernoulli",
 "(*, torch.Generator generator = None)\n"
 "(float p, *, torch.Generator generator = None)\n"},
{"Tensor.bernoulli_",
 "(Tensor p, *, torch.Generator generator = None)\n"
 "(float p = 0.5, *, torch.Generator generator = None)\n"},
{"Tensor.bitwise_and",
 "(Tensor other)\n"
 "(Number other)\n"},
{"Tensor.bitwise_and_",
 "(Tensor other)\n"
 "(Number other)\n"},
{"Tensor.bitwise_left_shift",
 "(Tensor other)\n"
 "(Number other)\n"},
{"Tensor.bitwise_left_shift_",
 "(Tensor other)\n"
 "(Number other)\n"},
{"Tensor.bitwise_or",
 "(Tensor other)\n"
 "(Number other)\n"},
{"Tensor.bitwise_or_",
 "(Tensor other)\n"
 "(Number other)\n"},
{"Tensor.bitwise_right_shift",
 "(Tensor other)\n"
 "(Number other)\n"},
{"Tensor.bitwise_right_shift_",
 "(Tensor other)\n"
 "(Number other)\n"},
{"Tensor.bitwise_xor",
 "(Tensor other)\n"
 "(Number other)\n"},
{"Tensor.bitwise_xor_",
 "(Tensor other)\n"
 "(Number other)\n"},
{"Tensor.clamp",
 "(Tensor min = None, Tensor max = None)\n"
 "(Number min = None, Number max = None)\n"},
{"Tensor.clamp_",
 "(Tensor min = None, Tensor max = None)\n"
 "(Number min = None, Number max = None)\n"},
{"Tensor.clamp_max",
 "(Tensor max)\n"
 "(Number max)\n"},
{"Tensor.clamp_max_",
 "(Tensor max)\n"
 "(Number max)\n"},
{"Tensor.clamp_min",
 "(Tensor min)\n"
 "(Number min)\n"},
{"Tensor.clamp_min_",
 "(Tensor min)\n"
 "(Number min)\n"},
{"Tensor.clip",
 "(Tensor min = None, Tensor max = None)\n"
 "(Number min = None, Number max = None)\n"},
{"Tensor.clip_",
 "(Tensor min = None, Tensor max = None)\n"
 "(Number min = None, Number max = None)\n"},
{"Tensor.copysign",
 "(Tensor other)\n"
 "(Number other)\n"},
{"Tensor.copysign_",
 "(Tensor other)\n"
 "(Number other)\n"},
{"Tensor.count_nonzero",
 "(int dim = None)\n"
 "(tuple of ints dim)\n"},
{"Tensor.div",
 "(Tensor other)\n"
 "(Tensor other, *, str rounding_mode)\n"
 "(Number other, *, str rounding_mode)\n"},
{"Tensor.div_",
 "(Tensor other)\n"
 "(Tensor other, *, str rounding_mode)\n"
 "(Number other, *, str rounding_mode)\n"},
{"Tensor.divide",
 "(Tensor other)\n"
 "(Tensor other, *, str rounding_mode)\n"
 "(Number other)\n"
 "(Number other, *, str rounding_mode)\n"},
{"Tensor.divide_",
 "(Tensor other)\n"
 "(Tensor other, *, str rounding_mode)\n"
 "(Number other)\n"
 "(Number other, *, str rounding_mode)\n"},
{"Tensor.dsplit",
 "(int sections)\n"
 "(tuple of ints indices)\n"},
{"Tensor.eq",
 "(Tensor other)\n"
 "(Number other)\n"},
{"Tensor.eq_",
 "(Tensor other)\n"
 "(Number other)\n"},
{"Tensor.fill_",
 "(Tensor value)\n"
 "(Number value)\n"},
{"Tensor.float_power",
 "(Tensor exponent)\n"
 "(Number exponent)\n"},
{"Tensor.float_power_",
 "(Tensor exponent)\n"
 "(Number exponent)\n"},
{"Tensor.floor_divide",
 "(Tensor other)\n"
 "(Number other)\n"},
{"Tensor.floor_divide_",
 "(Tensor other)\n"
 "(Number other)\n"},
{"Tensor.fmod",
 "(Tensor other)\n"
 "(Number other)\n"},
{"Tensor.fmod_",
 "(Tensor other)\n"
 "(Number other)\n"},
{"Tensor.ge",
 "(Tensor other)\n"
 "(Number other)\n"},
{"Tensor.ge_",
 "(Tensor other)\n"
 "(Number other)\n"},
{"Tensor.greater",
 "(Tensor other)\n"
 "(Number other)\n"},
{"Tensor.greater_",
 "(Tensor other)\n"
 "(Number other)\n"},
{"Tensor.greater_equal",
 "(Tensor other)\n"
 "(Number other)\n"},
{"Tensor.greater_equal_",
 "(Tensor other)\n"
 "(Number other)\n"},
{"Tensor.gt",
 "(Tensor other)\n"
 "(Number other)\n"},
{"Tensor.gt_",
 "(Tensor other)\n"
 "(Number other)\n"},
{"Tensor.histogram",
 "(Tensor bins, *, Tensor weight = None, bool density = False)\n"
 "(int bins = 100, *, tuple of floats range = None, Tensor weight = None, bool density = False)\n"},
{"Tensor.hsplit",
 "(int sections)\n"
 "(tuple of ints indices)\n"},
{"Tensor.index_fill",
 "(int dim, Tensor index, Tensor value)\n"
 "(int dim, Tensor index, Number value)\n"},
{"Tensor.index_fill_",
 "(int dim, Tensor index, Tensor value)\n"
 "(int dim, Tensor index, Number value)\n"},
{"Tensor.le",
 "(Tensor other)\n"
 "(Number other)\n"},
{"Tensor.le_",
 "(Tensor other)\n"
 "(Number other)\n"},
{"Tensor.lerp",
 "(Tensor end, Tensor weight)\n"
 "(Tensor end, Number weight)\n"},
{"Tensor.lerp_",
 "(Tensor end, Tensor weight)\n"
 "(Tensor end, Number weight)\n"},
{"Tensor.less",
 "(Tensor other)\n"
 "(Number other)\n"},
{"Tensor.less_",
 "(Tensor other)\n"
 "(Number other)\n"},
{"Tensor.less_equal",
 "(Tensor other)\n"
 "(Number other)\n"},
{"Tensor.less_equal_",
 "(Tensor other)\n"
 "(Number other)\n"},
{"Tensor.lt",
 "(Tensor other)\n"
 "(Number other)\n"},
{"Tensor.lt_",
 "(Tensor other)\n"
 "(Number other)\n"},
{"Tensor.masked_fill",
 "(Tensor mask, Tensor value)\n"
 "(Tensor mask, Number value)\n"},
{"Tensor.masked_fill_",
 "(Tensor mask, Tensor value)\n"
 "(Tensor mask, Number value)\n"},
{"Tensor.max",
 "()\n"
 "(Tensor other)\n"
 "(int dim, bool keepdim = False)\n"},
{"Tensor.mean",
 "(*, torch.dtype dtype = None)\n"
 "(tuple of ints dim, bool keepdim = False, *, torch.dtype dtype = None)\n"},
{"Tensor.median",
 "()\n"
 "(int dim, bool keepdim = False)\n"},
{"Tensor.min",
 "()\n"
 "(Tensor other)\n"
 "(int dim, bool keepdim = False)\n"},
{"Tensor.moveaxis",
 "(int source, int destination)\n"
 "(tuple of ints source, tuple of ints destination)\n"},
{"Tensor.movedim",
 "(int source, int destination)\n"
 "(tuple of ints source, tuple of ints destination)\n"},
{"Tensor.multiply",
 "(Tensor other)\n"
 "(Number other)\n"},
{"Tensor.multiply_",
 "(Tensor other)\n"
 "(Number other)\n"},
{"Tensor.nanmedian",
 "()\n"
 "(int dim, bool keepdim = False)\n"},
{"Tensor.nanquantile",
 "(Tensor q, int dim = None, bool keepdim = False, *, str interpolation = \"linear\")\n"
 "(float q, int dim = None, bool keepdim = False, *, str interpolation = \"linear\")\n"},
{"Tensor.narrow",
 "(int dim, Tensor start, int length)\n"
 "(int dim, int start, int length)\n"},
{"Tensor.ne",
 "(Tensor other)\n"
 "(Number other)\n"},
{"Tensor.ne_",
 "(Tensor other)\n"
 "(Number other)\n"},
{"Tensor.new",
 "(*, torch.device device = None)\n"
 "(torch.Storage storage)\n"
 "(Tensor other)\n"
 "(tuple of ints size, *, torch.device device = None)\n"
 "(object data, *, torch.device device = None)\n"},
{"Tensor.nonzero",
 "()\n"
 "(*, bool as_tuple)\n"},
{"Tensor.not_equal",
 "(Tensor other)\n"
 "(Number other)\n"},
{"Tensor.not_equal_",
 "(Tensor other)\n"
 "(Number other)\n"},
{"Tensor.pow",
 "(Tensor exponent)\n"
 "(Number exponent)\n"},
{"Tensor.pow_",
 "(Tensor exponent)\n"
 "(Number exponent)\n"},
{"Tensor.prod",
 "(*, torch.dtype dtype = None)\n"
 "(int dim, bool keepdim = False, *, torch.dtype dtype = None)\n"},
{"Tensor.quantile",
 "(Tensor q, int dim = None, bool keepdim = False, *, str interpolation = \"linear\")\n"
 "(float q, int dim = None, bool keepdim = False, *, str interpolation = \"linear\")\n"},
{"Tensor.random_",
 "(*, torch.Generator generator = None)\n"
 "(int from, int to, *, torch.Generator generator = None)\n"
 "(int to, *, torch.Generator generator = None)\n"},
{"Tensor.remainder",
 "(Tensor other)\n"
 "(Number other)\n"},
{"Tensor.remainder_",
 "(Tensor other)\n"
 "(Number other)\n"},
{"Tensor.repeat_interleave",
 "(Tensor repeats, int dim = None, *, int output_size = None)\n"
 "(int repeats, int dim = None, *, int output_size = None)\n"},
{"Tensor.round",
 "()\n"
 "(*, int decimals)\n"},
{"Tensor.round_",
 "()\n"
 "(*, int decimals)\n"},
{"Tensor.scatter",
 "(int dim, Tensor index, Tensor src)\n"
 "(int dim, Tensor index, Tensor src, *, str reduce)\n"
 "(int dim, Tensor index, Number value)\n"
 "(int dim, Tensor index, Number value, *, str reduce)\n"},
{"Tensor.scatter_",
 "(int dim, Tensor index, Tensor src)\n"
 "(int dim, Tensor index, Tensor src, *, str reduce)\n"
 "(int dim, Tensor index, Number value)\n"
 "(int dim, Tensor index, Number value, *, str reduce)\n"},
{"Tensor.set_",
 "()\n"
 "(torch.Storage source)\n"
 "(torch.Storage source, int storage_offset, tuple of ints size, tuple of ints stride = None)\n"
 "(Tensor source)\n"
 "(Tensor source, int storage_offset, tuple of ints size, tuple of ints stride = None)\n"},
{"Tensor.sort",
 "(*, bool stable, int dim = -1, bool descending = False)\n"
 "(int dim = -1, bool descending = False)\n"},
{"Tensor.squeeze",
 "()\n"
 "(int dim)\n"
 "(tuple of ints dim)\n"},
{"Tensor.squeeze_",
 "()\n"
 "(int dim)\n"
 "(tuple of ints dim)\n"},
{"Tensor.std",
 "(tuple of ints dim, bool unbiased = True, bool keepdim = False)\n"
 "(tuple of ints dim = None, *, Number correction = None, bool keepdim = False)\n"
 "(bool unbiased = True)\n"},
{"Tensor.subtract",
 "(Tensor other, *, Number alpha = 1)\n"
 "(Number other, Number alpha = 1)\n"},
{"Tensor.subtract_",
 "(Tensor other, *, Number alpha = 1)\n"
 "(Number other, Number alpha = 1)\n"},
{"Tensor.sum",
 "(*, torch.dtype dtype = None)\n"
 "(tuple of ints dim, bool keepdim = False, *, torch.dtype dtype = None)\n"},
{"Tensor.tensor_split",
 "(tuple of ints indices, int dim = 0)\n"
 "(Tensor tensor_indices_or_sections, int dim = 0)\n"
 "(int sections, int dim = 0)\n"},
{"Tensor.to",
 "(torch.device device = None, torch.dtype dtype = None, bool non_blocking = False, bool copy = False, *, torch.memory_format memory_format = None)\n"
 "(torch.dtype dtype, bool non_blocking = False, bool copy = False, *, torch.memory_format memory_format = None)\n"
 "(Tensor tensor, bool non_blocking = False, bool copy = False, *, torch.memory_format memory_format = None)\n"},
{"Tensor.to_sparse",
 "(*, torch.layout layout = None, tuple of ints blocksize = None, int dense_dim = None)\n"
 "(int sparse_dim)\n"},
{"Tensor.true_divide",
 "(Tensor other)\n"
 "(Number other)\n"},
{"Tensor.true_divide_",
 "(Tensor other)\n"
 "(Number other)\n"},
{"Tensor.var",
 "(tuple of ints dim, bool unbiased = True, bool keepdim = False)\n"
 "(tuple of ints dim = None, *, Number correction = None, bool keepdim = False)\n"
 "(bool unbiased = True)\n"},
{"Tensor.view",
 "(torch.dtype dtype)\n"
 "(tuple of ints size)\n"},
{"Tensor.vsplit",
 "(int sections)\n"
 "(tuple of ints indices)\n"},
{"Tensor.where",
 "(Tensor condition, Tensor other)\n"
 "(Tensor condition, Number other)\n"},
{"Tensor.xlogy",
 "(Tensor other)\n"
 "(Number other)\n"},
{"Tensor.xlogy_",
 "(Tensor other)\n"
 "(Number other)\n"},
{"torch.linalg.cond",
 "(Tensor input, Number p = None, *, Tensor out = None)\n"
 "(Tensor input, str p, *, Tensor out = None)\n"},
{"torch.linalg.matrix_norm",
 "(Tensor input, Number ord, tuple of ints dim = {-2,-1}, bool keepdim = False, *, torch.dtype dtype = None, Tensor out = None)\n"
 "(Tensor input, str ord = \"fro\", tuple of ints dim = {-2,-1}, bool keepdim = False, *, torch.dtype dtype = None, Tensor out = None)\n"},
{"torch.linalg.matrix_rank",
 "(Tensor input, *, Tensor atol = None, Tensor rtol = None, bool hermitian = False, Tensor out = None)\n"
 "(Tensor input, *, float atol = None, float rtol = None, bool hermitian = False, Tensor out = None)\n"
 "(Tensor input, Tensor tol, bool hermitian = False, *, Tensor out = None)\n"
 "(Tensor input, float tol, bool hermitian = False, *, Tensor out = None)\n"},
{"torch.linalg.norm",
 "(Tensor input, Number ord = None, tuple of ints dim = None, bool keepdim = False, *, torch.dtype dtype = None, Tensor out = None)\n"
 "(Tensor input, str ord, tuple of ints dim = None, bool keepdim = False, *, torch.dtype dtype = None, Tensor out = None)\n"},
{"torch.linalg.pinv",
 "(Tensor input, *, Tensor atol = None, Tensor rtol = None, bool hermitian = False, Tensor out = None)\n"
 "(Tensor input, *, float atol = None, float rtol = None, bool hermitian = False, Tensor out = None)\n"
 "(Tensor input, Tensor rcond, bool hermitian = False, *, Tensor out = None)\n"
 "(Tensor input, float rcond, bool hermitian = False, *, Tensor out = None)\n"},
